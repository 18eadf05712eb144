"""A user's model, which gives a search its priors and values. Importing this imports torch."""

import copy
from collections.abc import Mapping

import numpy as np
import torch

from ortona._arena.evaluators import evaluating
from ortona._arena.tensors import tensors_of_rows
from ortona._errors import InputError
from ortona._model.layout import Floats, Parts

Arrays = dict[str, Floats]


def checked_model(model: object) -> torch.nn.Module:
    """A class is called with no arguments."""
    if isinstance(model, type) and issubclass(model, torch.nn.Module):
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(0)
            return model()
    if not isinstance(model, torch.nn.Module):
        raise InputError(f"a model is a torch.nn.Module, not {model!r}")
    return model


def outputs_of(
    model: torch.nn.Module, parts: Parts, rows: Floats
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """Its logits and values, and the mask of the candidates."""
    batch = tensors_of_rows(parts, rows, model)
    mask = batch["candidates_mask"]
    match model(batch):
        case (torch.Tensor() as logits, torch.Tensor() as values):
            if logits.shape == mask.shape and values.shape in ((len(mask),), (len(mask), 1)):
                return logits.float(), values.float().flatten(), mask
            found = f"{list(logits.shape)} and {list(values.shape)}"
        case other:
            found = f"a {type(other).__name__}"
    raise InputError(
        f"{type(model).__name__} must return logits {list(mask.shape)} and values [{len(mask)}], "
        f"not {found}"
    )


def answer(model: torch.nn.Module, parts: Parts, rows: Floats) -> tuple[Floats, Floats]:
    with evaluating(model):
        logits, values, mask = (it.cpu().numpy() for it in outputs_of(model, parts, rows))
    if not (np.isfinite(logits[mask]).all() and np.isfinite(values).all()):
        raise InputError(f"{type(model).__name__} gave a logit or a value that is not finite")
    return logits, values.clip(-1, 1)


def weights_in(model: torch.nn.Module, arrays: Mapping[str, Floats], file: str) -> Arrays:
    """Those of `arrays` that it has a place for."""
    shapes = {name: tuple(it.shape) for name, it in model.state_dict().items()}
    extra = (it for it in arrays if it not in shapes and not it.startswith(_OF_A_CHECKPOINT))
    wrong = [name for name in shapes if name not in arrays or arrays[name].shape != shapes[name]]
    if different := [*wrong, *extra]:
        raise InputError(
            f"{file}: these weights do not fit {type(model).__name__}, which differs in "
            f"{different[0]}" + f" and {len(different) - 1} more" * (len(different) > 1)
        )
    return {name: arrays[name] for name in shapes}


_OF_A_CHECKPOINT = ("learning.", "optimiser.")


def load_into(model: torch.nn.Module, weights: Mapping[str, Floats]) -> torch.nn.Module:
    model.load_state_dict({name: torch.from_numpy(array) for name, array in weights.items()})
    return model


def with_arrays(model: torch.nn.Module, arrays: Mapping[str, Floats], file: str) -> torch.nn.Module:
    """A copy, ready to play."""
    return load_into(copy.deepcopy(model), weights_in(model, arrays, file)).eval()

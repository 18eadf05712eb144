"""The networks as plain PyTorch modules, and self-play data as arrays.

    network = ortona.nn.Network.load()  # The shipped weights.
    samples = ortona.nn.load_samples("runs/a")
    values, margins, logits = network(**ortona.nn.batch(samples, range(64)))

Importing this imports torch.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray

from ortona import _core
from ortona._arena.agents import DEFAULT_WEIGHTS
from ortona._arena.specs import is_second
from ortona._arena.tensors import tensors
from ortona._base.arguments import PathLike
from ortona._errors import InputError
from ortona._model.game import State
from ortona._training import lessons
from ortona._training.second import COLUMN_NAMES, Layers, by_choice

__all__ = [
    "COLUMN_NAMES",
    "INPUT_NAMES",
    "Network",
    "SecondNetwork",
    "batch",
    "load_samples",
    "sample_of",
    "tensors",
]

# The columns of the first network's `units`, `globals` and `candidates`.
INPUT_NAMES: dict[str, list[str]] = _core.input_names()

_Arrays = dict[str, NDArray[np.float32] | NDArray[np.int64]]
_WHOLE = ("actors", "targets", "rows_per_side", "counts")
# agents/inference/architecture.h says what these mean.
_STEPS = _core.architecture_steps()


class SecondNetwork(Layers):
    """The network that Ortona ships and trains. A weights file is its `state_dict`."""

    def save(self, path: PathLike) -> None:
        """Writes weights that `policy` and `zero` can play with.

        Raises:
            InputError: It has other layers or another `forward`, which the engine could not play.
        """
        with torch.device("meta"):
            plain = SecondNetwork(rounds=self.rounds)
        _core.write_second_weights(str(path), _playable_arrays(self, plain))

    def forward(
        self, mask: torch.Tensor, **inputs: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """From what `batch` gives, to the movers' values and margins, and logits like `mask`."""
        outlooks, _, logits, choice_of = self.outputs(inputs)
        padded = by_choice(logits, choice_of, inputs["counts"], mask.shape[1], -torch.inf)
        return outlooks[:, 0], outlooks[:, 1], padded


class Network(torch.nn.Module):
    """The first network, which scores the tactician's candidates. `load` reads either."""

    def __init__(self, width: int = 96) -> None:
        super().__init__()
        for name, (inputs, outputs) in _core.layer_shapes(width).items():
            self.add_module(name, torch.nn.Linear(inputs, outputs, dtype=torch.float32))

    @classmethod
    def load(cls, path: PathLike | None = None) -> Self | SecondNetwork:
        """Reads weights or a checkpoint, with its inputs matched to today's by name."""
        file = str(path or DEFAULT_WEIGHTS)
        if is_second(_core.read_notes(file)):
            return SecondNetwork.holding(_core.read_second_weights(file))
        arrays = _core.read_weights(file)
        # Its first weights are random, and are not to come out of the caller's generator.
        with torch.random.fork_rng(devices=[]), torch.device("cpu"):
            network = cls(len(arrays["unit_in.bias"]))
        network.load_state_dict({name: torch.from_numpy(array) for name, array in arrays.items()})
        return network

    def save(self, path: PathLike) -> None:
        """Writes weights that `policy` and `zero` can play with.

        Raises:
            InputError: It has other layers or another `forward`, which the engine could not play.
        """
        with torch.device("meta"):  # Takes no memory and no random numbers.
            plain = Network()
        arrays = _playable_arrays(self, plain)
        _core.write_weights(str(path), len(arrays["unit_in.bias"]), arrays)

    def forward(
        self,
        units: torch.Tensor,
        globals: torch.Tensor,  # noqa: A002
        candidates: torch.Tensor,
        actors: torch.Tensor,
        targets: torch.Tensor,
        mask: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """From what `batch` gives, to values [B], margins [B] and logits [B, C], for the mover."""
        in_play = units[..., INPUT_NAMES["units"].index("in_play"), None]
        owners = torch.arange(len(units), device=units.device)[:, None]
        flowing = {"units": units, "globals": globals, "candidates": candidates}

        def applied(name: str, source: str, gather: str) -> torch.Tensor:
            layer: Callable[[torch.Tensor], torch.Tensor] = getattr(self, name)
            rows = flowing[source]
            if gather == "same":
                return layer(rows)
            if gather == "side":
                return layer(rows)[:, :, None]
            if gather == "mover":
                return layer(rows[:, 0])[:, None]
            or_nobody = torch.nn.functional.pad(rows.flatten(1, 2), (0, 0, 0, 1))
            return layer(or_nobody)[owners, {"actor": actors, "target": targets}[gather]]

        for output, operation, terms, pooled in _STEPS:
            if operation == "pool":
                sums = (flowing[pooled] * in_play).sum(2) / _core.UNITS_IN_A_SUM
                flowing[output] = torch.cat([sums, sums.flip(1)], 2)
            else:
                first, *others = (applied(*term) for term in terms)
                total = sum(others, first)
                flowing[output] = total.relu() if operation == "relu" else total
        heads = flowing["standings"][:, 0] - flowing["standings"][:, 1]
        logits = _core.LOGIT_SCALE * flowing["scores"].squeeze(2)
        return heads[:, 0].tanh(), heads[:, 1], logits.masked_fill(~mask, -torch.inf)


def load_samples(path: PathLike) -> _Arrays:
    """The self-play data in a run's folder, or one file of it. docs/training.md has the layout."""
    place = Path(path)
    files = [place]
    if place.is_dir():
        files = sorted(
            [*place.glob("samples/round-*.safetensors"), *place.glob("round-*.safetensors")]
        )
    if not files:
        raise InputError(f"{place}: there are no samples here")
    if "tokens_columns" in _core.read_notes(str(files[0])):
        return lessons.with_ids(_core.read_lessons([str(file) for file in files]))
    parts = [_core.read_samples(str(file)) for file in files]
    return _typed(
        {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}
    )


def sample_of(state: State, weights: PathLike | None = None) -> _Arrays:
    """The choice at hand, with the engine's own `value` and `logits`.

    The second network has a logit for each legal action. The first is asked only where a unit, its
    order or its destination is chosen.
    """
    file = str(weights or DEFAULT_WEIGHTS)
    if is_second(_core.read_notes(file)):
        arrays = lessons.with_ids(_core.lesson_at(state._native, file))
    else:
        arrays = _typed(_core.answer(state._native, file))
    arrays["logits"] = arrays.pop("policy")
    del arrays["margin"]
    return arrays


def batch(
    samples: Mapping[str, NDArray[np.generic]], indices: Iterable[int]
) -> dict[str, torch.Tensor]:
    """Some samples, as the arguments of the network that they are for."""
    if "tokens" in samples:
        inputs = lessons.inputs_of(samples, indices)
        return {name: torch.from_numpy(array) for name, array in inputs.items()}
    chosen = list(indices)
    rows, counts = (samples[name].astype(np.int64) for name in ("rows_per_side", "counts"))
    unit_ends, candidate_ends = 2 * rows.cumsum(), counts.cumsum()
    size, most_rows, most = len(chosen), rows[chosen].max(), counts[chosen].max()
    units = np.zeros((size, 2, most_rows, samples["units"].shape[1]), np.float32)
    candidates = np.zeros((size, most, samples["candidates"].shape[1]), np.float32)
    named = {name: np.full((size, most), -1) for name in ("actors", "targets")}
    for place, index in enumerate(chosen):
        own, count = rows[index], counts[index]
        its = slice(candidate_ends[index] - count, candidate_ends[index])
        units[place, :, :own] = samples["units"][
            unit_ends[index] - 2 * own : unit_ends[index]
        ].reshape(2, own, -1)
        candidates[place, :count] = samples["candidates"][its]
        for name, array in named.items():
            row = samples[name][its].astype(np.int64)
            array[place, :count] = np.where(row >= own, row - own + most_rows, row)
    arrays = named | {
        "units": units,
        "globals": samples["globals"].reshape(len(rows), 2, -1)[chosen],
        "candidates": candidates,
        "mask": np.arange(most) < counts[chosen, None],
    }
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def _typed(arrays: Mapping[str, NDArray[np.float32]]) -> _Arrays:
    return {name: it.astype(np.int64) if name in _WHOLE else it for name, it in arrays.items()}


def _playable_arrays(
    network: torch.nn.Module, plain: torch.nn.Module
) -> dict[str, NDArray[np.float32]]:
    """Its weights, provided that it is the same as `plain` but for its size."""
    layers = {name: type(layer) for name, layer in network.named_children()}
    others = layers.items() ^ {(name, torch.nn.Linear) for name, _ in plain.named_children()}
    state = network.state_dict()
    names = {name for name, _ in others} or state.keys() ^ plain.state_dict().keys()
    is_rewired = any(
        getattr(getattr(network, name), "__func__", None) is not getattr(type(plain), name)
        for name in ("forward", "outputs")
        if hasattr(plain, name)
    )
    if names or is_rewired:
        cause = f"differs in {', '.join(sorted(names))}" if names else "has a forward of its own"
        raise InputError(
            f"the engine cannot play this network, which {cause}. "
            "Keep it with safetensors.torch.save_file(network.state_dict(), path)"
        )
    return {name: tensor.detach().cpu().float().numpy() for name, tensor in state.items()}

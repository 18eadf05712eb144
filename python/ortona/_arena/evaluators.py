"""Calling a user's function of arrays, which may be a PyTorch module."""

import contextlib
import reprlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ortona._errors import InputError

if TYPE_CHECKING:
    import torch

# Held while a module is out of its own mode, so that no other thread takes that for the user's.
_CHANGING_MODE = threading.RLock()


def is_module(function: object) -> "TypeGuard[torch.nn.Module]":
    loaded = sys.modules.get("torch")
    return loaded is not None and isinstance(function, loaded.nn.Module)


def as_array(answer: Any) -> NDArray[Any]:  # noqa: ANN401
    """Takes a tensor off its device and out of its graph."""
    if not hasattr(answer, "detach"):
        return np.asarray(answer)
    # NumPy has no bfloat16.
    return np.asarray((answer.float() if answer.is_floating_point() else answer).detach().cpu())


@contextlib.contextmanager
def evaluating(function: object) -> Iterator[None]:
    """A PyTorch module answers in evaluation mode, and then each layer gets its own mode back."""
    if not is_module(function):
        yield
        return
    with sys.modules["torch"].no_grad():
        with _CHANGING_MODE:
            modes = [(layer, layer.training) for layer in function.modules()]
            if any(is_training for _, is_training in modes):
                function.eval()
                try:
                    yield
                finally:
                    for layer, is_training in modes:  # Each comes before those inside it.
                        if layer.training != is_training:
                            layer.train(is_training)
                return
        yield


def values_of(evaluator: Callable[..., Any], observations: NDArray[np.float32]) -> list[float]:
    given = observations
    if is_module(evaluator):
        from ortona._arena.tensors import tensors

        given = tensors(observations, evaluator)
    with evaluating(evaluator):
        answer = evaluator(given)
    wanted = f"the evaluator must give a number for each of {len(observations)} observations"
    try:
        values = as_array(answer)
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"{wanted}, not this {type(answer).__name__}: {error}") from None
    if values.dtype.kind not in "fiu":
        raise InputError(f"{wanted}, not {reprlib.repr(answer)}")
    if values.size != len(observations) or values.squeeze().ndim > 1:
        raise InputError(f"{wanted}, not an array of shape {values.shape}")
    if np.isnan(values).any():
        raise InputError("the evaluator gave NaN")
    return [float(value) for value in values.ravel().clip(-1, 1)]

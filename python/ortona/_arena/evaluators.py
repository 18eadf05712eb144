"""Calling a user's function of arrays, which may be a PyTorch module."""

import contextlib
import reprlib
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._errors import InputError

# Held while a module is out of its own mode, so that no other thread takes that for the user's.
_CHANGING_MODE = threading.RLock()


def as_array(answer: Any) -> NDArray[Any]:  # noqa: ANN401
    """Takes a tensor off its device and out of its graph."""
    return np.asarray(answer.detach().cpu() if hasattr(answer, "detach") else answer)


@contextlib.contextmanager
def evaluating(function: object) -> Iterator[None]:
    """A PyTorch module answers in evaluation mode, and then each layer gets its own mode back."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(function, torch.nn.Module):
        yield
        return
    with torch.no_grad():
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
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(evaluator, torch.nn.Module):
        weight = next(evaluator.parameters(), torch.zeros(0))
        with evaluating(evaluator):
            answer = evaluator(torch.from_numpy(observations).to(weight))
    else:
        answer = evaluator(observations)
    if torch is not None and isinstance(answer, torch.Tensor):
        answer = answer.float()  # NumPy has no bfloat16.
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

"""Calling a user's function of arrays, which may be a PyTorch module."""

import reprlib
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._errors import InputError


def as_array(answer: Any) -> NDArray[Any]:  # noqa: ANN401
    """Takes a tensor off its device and out of its graph."""
    return np.asarray(answer.detach().cpu() if hasattr(answer, "detach") else answer)


def values_of(evaluator: Callable[..., Any], observations: NDArray[np.float32]) -> list[float]:
    torch = sys.modules.get("torch")
    if torch is not None and isinstance(evaluator, torch.nn.Module):
        weight = next(evaluator.parameters(), torch.zeros(0))
        with torch.no_grad():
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

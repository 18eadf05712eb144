"""Calling a user's function of arrays, which may be a PyTorch module."""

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
            answer = evaluator(torch.from_numpy(observations).to(weight)).float()
    else:
        answer = evaluator(observations)
    values = as_array(answer)
    if values.size != len(observations) or values.dtype.kind not in "fiu":
        raise InputError(
            f"the evaluator must give a number for each of {len(observations)} observations, "
            f"not {values.dtype} of shape {values.shape}"
        )
    if np.isnan(values).any():
        raise InputError("the evaluator gave NaN")
    return [float(value) for value in values.ravel().clip(-1, 1)]

"""Memory of the caller's, for an environment to write to."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._errors import InputError


def viewed(name: str, buffer: object, like: NDArray[Any]) -> NDArray[Any]:
    """The buffer's own memory as an array, with the shape and the type of `like`."""
    wanted = f"{name} must be a writable, contiguous {like.dtype} array or CPU tensor of shape {like.shape}"
    try:
        array = np.asarray(buffer)
    except (TypeError, RuntimeError, ValueError) as error:
        raise InputError(f"{wanted}: {error}") from error
    if (array.shape, array.dtype) != (like.shape, like.dtype):
        raise InputError(f"{wanted}, not {array.dtype} of shape {array.shape}")
    is_a_copy = not np.may_share_memory(array, np.asarray(buffer))
    if is_a_copy or not array.flags.carray:
        raise InputError(wanted)
    return array

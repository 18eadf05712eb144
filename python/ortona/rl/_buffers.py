"""Memory for an environment to write to: the caller's own, and arrays to give to the caller."""

import weakref
from collections import deque
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ortona._errors import InputError

_LARGE = 2**24  # Bytes.


class Recycler:
    """New arrays like one other. Large ones take the memory of those that nobody holds any more.

    The system would otherwise clear fresh pages for each, which takes longer than filling them.
    """

    def __init__(self) -> None:
        self._spare: deque[NDArray[Any]] = deque(maxlen=1)

    def empty_like(self, like: NDArray[Any]) -> NDArray[Any]:
        if like.nbytes < _LARGE:
            return np.empty(like.shape, like.dtype)
        block = self._spare.pop() if self._spare else np.empty(like.size, like.dtype)
        # Every view of this array keeps it alive, since it is not itself a view of an array.
        array = np.frombuffer(block.data, like.dtype)
        weakref.finalize(array, self._spare.append, block)
        return array.reshape(like.shape)

    def __reduce__(self) -> tuple[type["Recycler"], tuple[()]]:
        return Recycler, ()


def viewed(name: str, buffer: object, like: NDArray[Any]) -> NDArray[Any]:
    """The buffer's own memory as an array, with the shape and the type of `like`."""
    wanted = f"{name} must be a writable, contiguous {like.dtype} array or CPU tensor"
    wanted += f" of shape {like.shape}"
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

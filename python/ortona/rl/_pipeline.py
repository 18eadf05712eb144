"""The parts of a batch take turns: some step in the background while the caller has another."""

from collections import deque
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ortona._errors import InputError
from ortona.rl._stepper import Result, Stepper


class Pipeline:
    """A part is known by the index of its first game."""

    def __init__(self, whole: Stepper, batch_size: int) -> None:
        self._whole = whole
        self._size = batch_size
        self._begin()

    def _begin(self) -> None:
        self._parts: dict[int, Stepper] = {}
        self._waiting = deque(range(0, self._whole.games.size, self._size))  # For their actions.
        self._coming: deque[int] = deque()  # In the order in which they were sent.
        self._arrived: dict[int, Result] = {}  # Those of them that need no waiting for.

    def check_idle(self) -> None:
        if self._coming:
            raise InputError("some games are still to be received: call recv, or reset them all")

    def clear(self) -> None:
        """Drops all that is under way, before a reset or for new buffers."""
        if self._coming:
            self._whole.games.abandon()
        self._begin()

    def show_reset(self) -> None:
        self._coming, self._waiting = self._waiting, deque()
        everyone = np.ones(self._size, np.bool_)
        self._arrived = {first: self._part(first).after_reset(everyone) for first in self._coming}

    def waiting(self, env_id: ArrayLike | None) -> int:
        """The part that `env_id` names, or else the one that has waited longest for actions."""
        if not self._waiting:
            raise InputError("no games are waiting for actions: call recv first")
        if env_id is None:
            return self._waiting[0]
        ids = np.asarray(env_id).tolist()
        for first in self._waiting:
            if ids == list(range(first, first + self._size)):
                return first
        raise InputError('env_id must be the info["env_id"] of games that are waiting for actions')

    def sample(self, env_id: ArrayLike, seed: int) -> NDArray[np.int64]:
        return self._part(self.waiting(env_id)).games.sample(seed)

    def send(self, actions: ArrayLike, env_id: ArrayLike | None) -> None:
        first = self.waiting(env_id)
        self._part(first).send(actions)
        self._waiting.remove(first)
        self._coming.append(first)

    def recv(self) -> Result:
        if not self._coming:
            raise InputError("there is nothing to receive: call async_reset or send first")
        first = self._coming[0]
        self._await(first)
        self._waiting.append(self._coming.popleft())
        result = self._arrived.pop(first)
        result[-1]["env_id"] = np.arange(first, first + self._size, dtype=np.int32)
        result[-1]["_env_id"] = np.ones(self._size, np.bool_)
        return result

    def settle(self) -> None:
        """Waits until no game is being stepped."""
        for first in tuple(self._coming):
            self._await(first)

    def _await(self, first: int) -> None:
        if first in self._arrived:
            return
        try:
            self._arrived[first] = self._parts[first].receive()
        except BaseException:
            self.clear()
            raise

    def _part(self, first: int) -> Stepper:
        if first not in self._parts:
            self._parts[first] = self._whole.part(slice(first, first + self._size))
        return self._parts[first]

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_parts": {}}

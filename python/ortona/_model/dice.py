"""The source of every roll."""

import functools
from collections.abc import Iterable

from ortona import _core
from ortona._base.arguments import checked_seed, whole
from ortona._errors import InputError

MOST_SIDES = 100


class Dice:
    """Either `Dice(seed=7)` or `Dice(rolls=[6, 2, 5])`.

    A seeded roll depends only on the seed and on what it is for, so seeded dice
    never change, and copies of a state that use them share their luck.

    Given rolls are used in order. When they run out, `State.step` raises
    `RollNeededError` and changes nothing.
    """

    __slots__ = ("_native", "_seed")

    def __init__(self, seed: int | None = None, *, rolls: Iterable[int] | None = None) -> None:
        if (seed is None) == (rolls is None):
            raise InputError("give Dice either a seed or a list of rolls")
        self._seed = None if seed is None else checked_seed(seed)
        self._native = _core.Dice.given([]) if self._seed is None else _core.Dice.seeded(self._seed)
        for roll in () if rolls is None else rolls:
            self.add(roll)

    @property
    def seed(self) -> int | None:
        """None for given rolls."""
        return self._seed

    @property
    def rolls(self) -> list[int]:
        """The given rolls that have not been used."""
        return self._native.unused()

    def add(self, roll: int) -> None:
        """Appends a given roll."""
        if self._seed is not None:
            raise InputError("seeded dice take no given rolls")
        self._native.add(whole("a roll", roll, 1, MOST_SIDES))

    def __reduce__(self) -> tuple[object, ...]:
        rolls = self.rolls if self._seed is None else None
        return functools.partial(Dice, rolls=rolls), (self._seed,)

    def __repr__(self) -> str:
        return f"Dice(rolls={self.rolls})" if self._seed is None else f"Dice(seed={self._seed})"

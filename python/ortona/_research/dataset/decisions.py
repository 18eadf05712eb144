"""Some rows of a dataset, in memory."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ortona._base.arguments import one_of
from ortona._errors import InputError

if TYPE_CHECKING:
    from collections.abc import Collection, Sequence

    from ortona._research.dataset.shards import Array

# The name of the one array of the flat layout.
FLAT = "flat"


@dataclass(frozen=True, kw_only=True, eq=False)
class Decisions:
    """Rows of a dataset, as NumPy arrays. Each row is one choice, as the side that made it saw it.

    Attributes:
        observations: An array, or a dict of arrays, as an environment of that layout gives.
        masks: Which actions were legal.
        actions: The one that was taken, as an index into the mask.
        returns: How the game ended for that side: 1, 0 or -1. NaN if it was never finished.
        sides: 0 for blue and 1 for red.
        games: The number of the game, from 0.
    """

    observations: Any
    masks: Array
    actions: Array
    returns: Array
    sides: Array
    games: Array

    def __len__(self) -> int:
        return len(self.actions)


def chosen_arrays(wanted: Sequence[str] | None, held: Collection[str]) -> list[str]:
    if wanted is None:
        return list(held)
    if list(held) == [FLAT]:
        raise InputError('arrays needs a layout of named arrays, such as observation="entities"')
    if isinstance(wanted, str) or not wanted:
        raise InputError(f"arrays takes a list of one or more names, not {wanted!r}")
    for name in wanted:
        one_of("an array", name, held)
    return [name for name in held if name in wanted]

"""An action that waits for real dice, and what the record says of rolls that were never entered."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ortona._render.words.names import Event

# Those whose numbers would be made up.
_OF_DICE = {"roll", "salvo", "blast", "penetration", "cover_saves", "volley", "fight", "test"}


class Entry(NamedTuple):
    """The rolls of an action that one entry by the player gave."""

    start: int
    end: int
    words: str  # What came of them, if he said only that.


@dataclass(frozen=True)
class Pending:
    action: str
    by_hand: bool
    rolls: tuple[int, ...] = ()
    # Entered in a handful, and held up by a roll of another purpose.
    spare: tuple[tuple[str, int], ...] = ()
    entries: tuple[Entry, ...] = ()  # In a quick game.


def entries_from(stored: Iterable[Sequence[Any]]) -> tuple[Entry, ...]:
    return tuple(Entry(int(start), int(end), str(words)) for start, end, words in stored)


def as_told(events: Iterable[Event], entries: Sequence[Entry]) -> Iterator[Event]:
    """With the player's words in place of the dice that stand for them."""
    rolled = -1
    for event in events:
        rolled += event["event"] == "roll"
        entry = next((it for it in entries if it.words and it.start <= rolled < it.end), None)
        if entry and event["event"] == "roll" and rolled == entry.start:
            yield {"event": "told", "words": entry.words}
        if not (entry and event["event"] in _OF_DICE):
            yield event


def hashed(*parts: object) -> int:
    text = " ".join(map(str, parts)).encode()
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())


def drawn(weights: Sequence[int], luck: int) -> int:
    """An outcome, counted from 1."""
    faces = [face for face, weight in enumerate(weights, 1) for _ in range(weight)]
    return faces[luck % len(faces)]

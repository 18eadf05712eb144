"""Finding Ortona's names in the words of an army builder. configs/lists/names.toml has them."""

import functools
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ortona._base.arguments import CONFIGS

Words = tuple[str, ...]


@functools.cache
def shipped(name: str) -> dict[str, Any]:
    """One of the files in configs/lists."""
    return tomllib.loads(Path(CONFIGS, "lists", f"{name}.toml").read_text("utf-8"))


def words_of(text: str) -> Words:
    """In lower case, without accents, and in the singular."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\N{SOFT HYPHEN}", "-"))
    plain = "".join(it for it in letters if not unicodedata.combining(it))
    return tuple(
        word.removesuffix("s") if len(word) > 3 else word for word in re.findall(r"[^\W_]+", plain)
    )


def is_filler(words: Iterable[str]) -> bool:
    return all(word in _filler() or any(map(str.isdigit, word)) for word in words)


@functools.cache
def _filler() -> frozenset[str]:
    return frozenset(words_of(shipped("names")["filler"]))


class Found(NamedTuple):
    names: list[str]  # In the order of the words.
    rest: Words


class Phrases:
    """Some names, each with the phrases that stand for it."""

    def __init__(self, phrases: Mapping[str, Iterable[str]]) -> None:
        self._names = {words_of(it): name for name, its in phrases.items() for it in (name, *its)}
        self._longest = max(map(len, self._names), default=0)

    def within(self, words: Words) -> Found:
        """At each word in turn, it takes the longest phrase that starts there."""
        names, rest, at = [], [], 0
        while at < len(words):
            lengths = range(min(self._longest, len(words) - at), 0, -1)
            length = next((it for it in lengths if words[at : at + it] in self._names), 0)
            if length:
                names.append(self._names[words[at : at + length]])
            else:
                rest.append(words[at])
            at += length or 1
        return Found(names, tuple(rest))

    def exactly(self, words: Words) -> str | None:
        """The one name that the words stand for, if they say nothing else."""
        names, rest = self.within(words)
        return names[0] if len(set(names)) == 1 and is_filler(rest) else None


@functools.cache
def phrases(section: str, also: tuple[str, ...] = ()) -> Phrases:
    """Those of a section of names.toml, and names that have only themselves."""
    return Phrases(dict.fromkeys(also, ()) | shipped("names")[section])

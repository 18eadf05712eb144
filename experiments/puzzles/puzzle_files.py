"""Reading the puzzles in themes/, and writing their proofs beside them."""

import dataclasses
import functools
import hashlib
import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from puzzle_moves import Move, parsed

import ortona

FOLDER = Path(__file__).resolve().parent / "themes"
THEMES = tuple(sorted(file.stem for file in FOLDER.glob("*.toml")))

_PUZZLE, _PROOF = "\n[[puzzle]]\n", "\n[puzzle.proof]\n"


@dataclass(frozen=True, kw_only=True)
class Proof:
    """Chances are of winning, for the side to move. A draw is half."""

    right: Sequence[str]  # Patterns that match every right move.
    best: float
    wrong: str  # The best wrong move.
    best_wrong: float
    moves: int
    right_moves: int
    playouts: int  # Of each finalist.
    digest: str  # Of the position that was proved.


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    theme: str
    title: str
    idea: str
    answer: Move
    position: dict[str, Any]
    before: Sequence[str | int] = ()  # The actions and rolls that lead from there to the question.
    proof: Proof | None = None

    @functools.cached_property
    def game(self) -> ortona.Game:
        position = dict(self.position)
        return ortona.load(position.pop("scenario") | {"position": position})

    @property
    def digest(self) -> str:
        text = json.dumps([self.position, self.before], sort_keys=True)
        return hashlib.blake2b(text.encode(), digest_size=4).hexdigest()

    def state(self) -> ortona.State:
        """The moment at which the solver has to choose."""
        state = self.game.new_state()
        dice = ortona.Dice(rolls=[it for it in self.before if isinstance(it, int)])
        for action in self.before:
            if isinstance(action, str):
                state.step(action, dice)
        return state


def load_puzzles(only: Sequence[str] = ()) -> list[Puzzle]:
    """All of them, or those that have any of these themes or titles."""
    puzzles = [puzzle for theme in THEMES for puzzle in _read(theme)]
    names = {name.lower() for puzzle in puzzles for name in (puzzle.theme, puzzle.title)}
    wanted = [name.lower() for name in ([only] if isinstance(only, str) else only)]
    for name in wanted:
        if name not in names:
            raise ortona.InputError(
                f'"{name}" is neither the title of a puzzle nor a theme: {", ".join(THEMES)}'
            )
    return [it for it in puzzles if not wanted or it.theme in wanted or it.title.lower() in wanted]


def store_proof(puzzle: Puzzle, proof: Proof) -> None:
    file = FOLDER / f"{puzzle.theme}.toml"
    heading, *entries = file.read_text().split(_PUZZLE)
    place = [it.title for it in _read(puzzle.theme)].index(puzzle.title)
    fields = dataclasses.asdict(proof).items()
    table = "".join(f"{key} = {json.dumps(value, indent=2)}\n" for key, value in fields)
    entries[place] = entries[place].partition(_PROOF)[0] + _PROOF + table
    file.write_text(_PUZZLE.join([heading, *entries]))


def _read(theme: str) -> list[Puzzle]:
    file = FOLDER / f"{theme}.toml"
    try:
        return [_puzzle(theme, **entry) for entry in tomllib.loads(file.read_text())["puzzle"]]
    except (tomllib.TOMLDecodeError, KeyError, TypeError) as error:
        raise ortona.InputError(f"{file} is not a file of puzzles: {error}") from None


def _puzzle(
    theme: str,
    answer: str,
    proof: dict[str, Any] | None = None,
    **keys: Any,  # noqa: ANN401
) -> Puzzle:
    found = None if proof is None else Proof(**proof)
    return Puzzle(theme=theme, answer=parsed(answer), proof=found, **keys)

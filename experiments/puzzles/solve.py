"""The share of the puzzles that each player solves.

python experiments/puzzles/solve.py tactician best mine.py:Bot --failed
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from puzzle_files import Puzzle, load_puzzles
from puzzle_moves import Move, ask, in_words, matches

import ortona
from ortona import _core
from ortona._arena.entrants import Entrant, Player, Seating, entrant
from ortona._base.arguments import checked_seed
from ortona._model.loading import source_of


@dataclass(frozen=True)
class Attempt:
    puzzle: Puzzle
    move: Move
    is_solved: bool

    def __str__(self) -> str:
        puzzle, state = self.puzzle, self.puzzle.state()
        return (
            f"{puzzle.title} ({puzzle.theme}). {puzzle.idea}\n"
            f"  Played: {in_words(state, self.move)}\n"
            f"  Answer: {in_words(state, puzzle.answer)}"
        )


@dataclass(frozen=True)
class Result:
    player: str
    attempts: tuple[Attempt, ...]

    @property
    def share(self) -> float:
        return 1 - len(self.failed) / len(self.attempts)

    @property
    def failed(self) -> list[Attempt]:
        return [it for it in self.attempts if not it.is_solved]

    @property
    def by_theme(self) -> dict[str, "Result"]:
        themes = dict.fromkeys(it.puzzle.theme for it in self.attempts)
        return {
            theme: Result(
                self.player, tuple(it for it in self.attempts if it.puzzle.theme == theme)
            )
            for theme in themes
        }

    def __str__(self) -> str:
        return f"{len(self.attempts) - len(self.failed)}/{len(self.attempts)}"


def solve(player: Player, only: Sequence[str] = (), *, seed: int = 0) -> Result:
    """Sets a player each puzzle once.

    Args:
        player: Any that `ortona.match` takes. Each puzzle has a new agent, or a new bot of a class.
        only: Themes or titles. By default, all.
        seed: Decides the player's own randomness.
    """
    solver, seed = entrant(player), checked_seed(seed)
    return Result(solver.name, tuple(_attempt(solver, it, seed) for it in load_puzzles(only)))


def _attempt(solver: Entrant, puzzle: Puzzle, seed: int) -> Attempt:
    if puzzle.proof is None or puzzle.proof.digest != puzzle.digest:
        raise ortona.InputError(
            f'"{puzzle.title}" is not proved as it stands: run prove.py --write'
        )
    ((_, maker),) = Seating.of(source_of(puzzle.game), [solver]).seats
    agent = _core.Agent(maker, seed ^ int(puzzle.digest, 16))
    move = ask(puzzle.state(), lambda state: agent.act(state._native))
    return Attempt(puzzle, move, matches(move, puzzle.proof.right))


def table(results: Sequence[Result]) -> str:
    """In Markdown, with a column for each player."""
    columns = [["Theme", *results[0].by_theme, "All", "Share"]] + [
        [it.player, *map(str, it.by_theme.values()), str(it), f"{it.share:.0%}"] for it in results
    ]
    padded = []
    for heading, *cells in columns:
        width = max(map(len, [heading, *cells]))
        padded.append([cell.ljust(width) for cell in (heading, "-" * width, *cells)])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*padded, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("players", nargs="+", help="Agents, or bots as file.py:Class.")
    parser.add_argument("--only", action="append", default=[], help="A theme or title. Repeatable.")
    parser.add_argument("--failed", action="store_true", help="List what each player failed.")
    parser.add_argument("--seed", type=int, default=0, help="Decides the players' own randomness.")
    asked = parser.parse_args()
    sys.path.append(str(Path.cwd()))  # For module:Class.
    try:
        for player in asked.players:  # A slip in the last name should not wait for the first.
            entrant(player)
        results = [solve(player, asked.only, seed=asked.seed) for player in asked.players]
    except (ortona.InputError, ortona.IllegalActionError) as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    for result in results if asked.failed else ():
        print(f"{result.player} failed {len(result.failed)}.", *result.failed, "", sep="\n")
    print(table(results))


if __name__ == "__main__":
    main()

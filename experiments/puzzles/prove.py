"""Establishes each puzzle's right moves, by search and playouts.

python experiments/puzzles/prove.py smoke "Room to room" --write
"""

import argparse

from expectimax import Search
from puzzle_files import Proof, Puzzle, load_puzzles, store_proof
from puzzle_moves import Move, branches, in_words, matches, named, parsed, patterns_of, written

import ortona

TOLERANCE = 0.05  # A right move loses less than this against the best.
LEAST_GAP = 0.10  # In a fair puzzle, every other move loses at least this.
PLAYOUTS = 4000
# After each pass, a move stays in if it is this near the best, or is among the next few.
MARGINS = (0.30, 0.18, 0.14)
RUNNERS_UP = (12, 6, 3)


def chances(puzzle: Puzzle, seed: int = 0) -> tuple[dict[Move, float], list[Move]]:
    """The finalists' chances of winning, by playouts, and all the legal moves."""
    state, search = puzzle.state(), Search(seed, PLAYOUTS)
    start = state._native
    moves = left = [move for move, _, _ in branches(start)]

    def own(value: float) -> float:
        return 1 - value if state.to_move else value

    for depth, (margin, runners_up) in enumerate(zip(MARGINS, RUNNERS_UP, strict=True)):
        values = {move: own(search.value_of_move(start, move, depth)) for move in left}
        ranked = sorted(left, key=values.__getitem__, reverse=True)
        near = sum(value >= values[ranked[0]] - margin for value in values.values())
        left = ranked[: near + runners_up]
    finalists = {named(state, move): own(search.play_out(start, move)) for move in left}
    return finalists, [named(state, move) for move in moves]


def prove(puzzle: Puzzle, seed: int = 0) -> Proof:
    finalists, moves = chances(puzzle, seed)
    best = max(finalists.values())
    right = {move for move, chance in finalists.items() if best - chance < TOLERANCE}
    if len(right) == len(finalists):
        raise ortona.InputError(f"{puzzle.title}: no move is clearly worse than the best")
    wrong = max((move for move in finalists if move not in right), key=finalists.__getitem__)
    return Proof(
        right=list(map(written, patterns_of({move: move in right for move in moves}))),
        best=round(best, 3),
        wrong=written(wrong),
        best_wrong=round(finalists[wrong], 3),
        moves=len(moves),
        right_moves=len(right),
        playouts=PLAYOUTS,
        digest=puzzle.digest,
    )


def fault_of(puzzle: Puzzle, proof: Proof) -> str | None:
    """Why it is not a fair puzzle, if it is not."""
    if not matches(puzzle.answer, proof.right):
        return f"its answer is not among the right moves: {'; '.join(proof.right)}"
    if proof.best - proof.best_wrong < LEAST_GAP:
        return f"a wrong move loses less than {LEAST_GAP * 100:.0f} points"
    return None


def differs(stored: Proof | None, proof: Proof) -> bool:
    return stored is None or (stored.digest, stored.right) != (proof.digest, proof.right)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("only", nargs="*", help="Themes or titles. By default, all.")
    parser.add_argument("--seed", type=int, default=0, help="Decides the dice.")
    parser.add_argument("--write", action="store_true", help="Store the proofs of fair puzzles.")
    asked = parser.parse_args()
    faults = 0
    try:
        for puzzle in load_puzzles(asked.only):
            proof = prove(puzzle, asked.seed)
            wrong = in_words(puzzle.state(), parsed(proof.wrong))
            print(f"{puzzle.title}: {proof.best:.1%}, against {proof.best_wrong:.1%} for {wrong}")
            fault = fault_of(puzzle, proof)
            if not fault and asked.write:
                store_proof(puzzle, proof)
            elif not fault and differs(puzzle.proof, proof):
                fault = "the stored proof differs; --write replaces it"
            if fault:
                faults += 1
                print(f"  Fault: {fault}")
    except ortona.InputError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    raise SystemExit(1 if faults else 0)


if __name__ == "__main__":
    main()

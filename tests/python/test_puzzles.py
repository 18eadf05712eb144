import dataclasses
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import ortona

FOLDER = Path(__file__).parents[2] / "experiments" / "puzzles"

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(FOLDER)
    import prove
    import puzzle_files
    import puzzle_moves
    import solve

PUZZLES = puzzle_files.load_puzzles()


def titled(title):
    return next(it for it in PUZZLES if it.title == title)


def run(script, *arguments):
    command = [sys.executable, FOLDER / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_each_of_twelve_themes_has_five_puzzles():
    counts = Counter(it.theme for it in PUZZLES)
    assert len(counts) == 12
    assert min(counts.values()) >= 5
    assert len({it.title for it in PUZZLES}) == len(PUZZLES)


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda it: it.title)
def test_a_puzzle_fits_its_proof(puzzle):
    state, proof = puzzle.state(), puzzle.proof
    moves = [puzzle_moves.named(state, it) for it, _, _ in puzzle_moves.branches(state._native)]
    right = [it for it in moves if puzzle_moves.matches(it, proof.right)]
    assert puzzle.answer in right
    assert puzzle_moves.parsed(proof.wrong) in set(moves) - set(right)
    assert (len(moves), len(right)) == (proof.moves, proof.right_moves)
    assert proof.digest == puzzle.digest
    assert proof.playouts >= 2000
    assert prove.fault_of(puzzle, proof) is None


def test_a_player_that_follows_the_answers_solves_all():
    choices = iter([choice for puzzle in PUZZLES for choice in puzzle.answer])

    class Crib:
        def act(self, state):
            return next(choices)

    assert solve.solve(Crib).share == 1


def test_random_solves_few():
    assert solve.solve("random", seed=1).share < 0.3


def test_best_solves_nearly_all():
    assert solve.solve("best").share >= 0.85


def test_a_policy_can_be_set_the_puzzles():
    def last_option(observations, masks):
        return [mask.nonzero()[0][-1] for mask in masks]

    assert solve.solve(last_option, ["Heads down"]).share == 1


def test_a_proof_holds_with_other_dice():
    puzzle = titled("Room to room")
    proof = prove.prove(puzzle, seed=5)
    assert not prove.differs(puzzle.proof, proof)
    assert proof.best == pytest.approx(puzzle.proof.best, abs=0.03)
    assert proof.best_wrong == pytest.approx(puzzle.proof.best_wrong, abs=0.03)


def test_search_agrees_with_the_exact_odds():
    finalists, _ = prove.chances(titled("Officer first"))
    assert max(finalists.values()) == pytest.approx(26 / 36, abs=0.025)  # 8 or less on 2D6.


def test_a_wrong_answer_or_a_narrow_gap_is_a_fault():
    puzzle = titled("Heads down")
    assert "not among" in prove.fault_of(dataclasses.replace(puzzle, answer=("no",)), puzzle.proof)
    narrow = dataclasses.replace(puzzle.proof, best_wrong=puzzle.proof.best - 0.07)
    assert "less than 10" in prove.fault_of(puzzle, narrow)


def test_a_changed_position_must_be_proved_again(tmp_path, monkeypatch):
    file = shutil.copytree(puzzle_files.FOLDER, tmp_path / "themes") / "going_down.toml"
    monkeypatch.setattr(puzzle_files, "FOLDER", file.parent)
    file.write_text(file.read_text().replace("figures = 3", "figures = 2", 1))
    with pytest.raises(ortona.InputError, match=r"Heads down.*prove\.py"):
        solve.solve("random", ["going_down"])
    (puzzle,) = puzzle_files.load_puzzles(["Heads down"])
    puzzle_files.store_proof(puzzle, prove.prove(puzzle))
    assert len(solve.solve("random", ["going_down"]).attempts) >= 5


def test_the_command_lists_what_a_users_bot_failed(tmp_path):
    bot = tmp_path / "mine.py"
    bot.write_text(
        "class Bot:\n    def act(self, state):\n        return state.legal_actions()[0]\n"
    )
    done = run("solve.py", f"{bot}:Bot", "--only", "Heads down", "--failed")
    assert done.returncode == 0, done.stderr
    assert "Played: go down: no\n  Answer: go down: yes" in done.stdout
    assert "| 0/1 " in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve.py", "nobody"], "nobody"),
        (["solve.py", "random", "--only", "smog"], "smoke"),
        (["prove.py", "smog"], "smoke"),
    ],
)
def test_bad_input_gets_a_plain_error(arguments, cause):
    done = run(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr

"""Copies, pickles, threads, Ctrl-C and worker processes."""

import copy
import pickle
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ortona
import ortona.rl

AGENTS = ["random", "greedy", "tactician", "shortlist", "mcts:sims=4", "policy", "zero:sims=4"]
PATIENCE = 120  # Seconds. It only keeps a failing test from hanging.
DITHER_SOURCE = """
import random

class Dither:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def act(self, state):
        return self.chance.choice(state.legal_actions())
"""


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


each_way_to_copy = pytest.mark.parametrize("clone", [pickled, copy.deepcopy])


def test_a_pickle_names_no_private_module():
    state = ortona.load("skirmish").new_state()
    things = [state, state.units, ortona.Dice(3), ortona.Dice(rolls=[2]), ortona.agent("mcts")]
    assert b"ortona._" not in pickle.dumps(things)


def evaluator(observations):
    return np.sin(observations.sum(axis=1))


def play_on(state, dice, agent):
    """The hash of each state from here to the end."""
    hashes = []
    while not state.is_over:
        state.step(agent.act(state), dice)
        hashes.append(state.hash())
    return hashes


def mid_activation(game, agent):
    state, dice = game.new_state(), ortona.Dice(3)
    while state.turn < 2 or state.choice != "destination":
        state.step(agent.act(state), dice)
    return state, dice, agent


def python(tmp_path, program):
    """Runs a program in a new interpreter, and gives the words that it prints."""
    script = tmp_path / "program.py"
    script.write_text(textwrap.dedent(program))
    done = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, timeout=PATIENCE, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@each_way_to_copy
@pytest.mark.parametrize(
    ("spec", "values"), [*((spec, None) for spec in AGENTS), ("mcts:sims=8", evaluator)]
)
def test_a_copied_agent_goes_on_identically_from_mid_activation(skirmish, clone, spec, values):
    table = mid_activation(skirmish, ortona.agent(spec, seed=5, evaluator=values))
    copied = clone(table)
    assert play_on(*copied) == play_on(*table)


@each_way_to_copy
@pytest.mark.parametrize("scenario", [*ortona.scenarios(), "generated:1"])
def test_a_copied_state_takes_the_same_step_at_every_kind_of_choice(random_states, clone, scenario):
    examples = {state.choice: state.copy() for state in random_states(ortona.load(scenario), 1)}
    for state in examples.values():
        copied = clone(state)
        assert copied == state
        if not state.is_over:
            action = state.legal_actions()[-1]
            copied.step(action, ortona.Dice(2))
            assert copied != state
            state.step(action, ortona.Dice(2))
            assert copied == state


@each_way_to_copy
def test_a_copied_game_keeps_its_house_rules_and_position_without_its_files(tmp_path, data, clone):
    rules = tmp_path / "rules.toml"
    rules.write_text('kind = "ruleset"\nversion = 1\nextend = "first_edition"\nfubar = false\n')
    changed = ortona.load("skirmish", rules=rules)
    rules.unlink()
    for game in (changed, ortona.load(data / "position.toml")):
        copied = clone(game)
        assert copied.setup_hash == game.setup_hash != ortona.load("skirmish").setup_hash
        assert copied.new_state() == game.new_state()


@each_way_to_copy
def test_copied_dice_have_the_rolls_that_are_left_and_their_own(skirmish, clone):
    dice = ortona.Dice(rolls=[2, 1, 6])
    skirmish.new_state().step("begin", dice)
    copied = clone(dice)
    dice.add(3)
    assert (copied.rolls, dice.rolls) == ([1, 6], [1, 6, 3])


def test_a_bot_from_a_file_goes_on_identically_in_another_process(tmp_path):
    (tmp_path / "bot.py").write_text(DITHER_SOURCE)
    name = f"{tmp_path}/bot.py:Dither"
    env = ortona.rl.gym_env("skirmish", opponent=name)
    env.reset(seed=1)

    def steps(count):
        for _ in range(count):
            env.step(env.action_masks().argmax())
        return str(env.game_state().hash())

    steps(10)
    ortona.match(name, name, "skirmish", games=1)  # Naming it again must not orphan the class.
    program = f"""
        import pickle
        env = pickle.loads({pickle.dumps(env)!r})
        for _ in range(20):
            env.step(env.action_masks().argmax())
        print(env.game_state().hash())
    """
    assert python(tmp_path, program) == [steps(20)]


def test_threads_may_share_a_game(skirmish):
    def play(seed):
        return play_on(skirmish.new_state(), ortona.Dice(seed), ortona.agent("tactician"))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == list(map(play, range(8)))


def test_importing_and_playing_start_no_thread_and_a_match_leaves_none(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads are not ours.
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    program = """
        import os, sys, time
        import ortona.rl

        def threads():
            return len(os.listdir("/proc/self/task"))

        print(threads())
        state = ortona.load("skirmish").new_state()
        state.step(ortona.agent("mcts").act(state), ortona.Dice(1))
        print(threads(), "torch" in sys.modules)
        ortona.match("random", "random", state.game, games=8, threads=4)
        while threads() > 1:  # The kernel lists a thread for a moment after it is joined.
            time.sleep(0.01)
    """
    assert python(tmp_path, program) == ["1", "1", "False"]


@pytest.mark.parametrize(
    "call",
    [
        "agent.act(state)",
        "ortona.match(SLOW, SLOW, game)",
        "ortona.match(Patient, 'random', game, games=10**6)",
        "ortona.record(SLOW, SLOW, game)",
    ],
)
def test_a_long_call_lets_other_threads_run_and_stops_on_ctrl_c(tmp_path, call):
    """Each call would outlast the test, and only a second Python thread sends the signal."""
    program = f"""
        import os, signal, threading, ortona

        class Patient:
            def act(self, state):
                return state.legal_actions()[0]

        SLOW = "mcts:sims=100000,depth=2000"
        signal.signal(signal.SIGINT, signal.default_int_handler)
        game, dice, agent = ortona.load("village"), ortona.Dice(1), ortona.agent(SLOW)
        state = game.new_state()
        while state.choice != "unit":
            state.step(state.legal_actions()[0], dice)
        try:
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            {call}
        except KeyboardInterrupt:
            print("stopped", ortona.match("random", "random", game, games=2).games)
    """
    assert python(tmp_path, program) == ["stopped", "2"]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_play_as_their_parent_does(tmp_path, method):
    program = f"""
        import multiprocessing, ortona

        def work(state, dice, agent):
            while not state.is_over:
                state.step(agent.act(state), dice)
            return state, ortona.match(agent, "greedy", state.game, games=4, threads=2)

        if __name__ == "__main__":
            game = ortona.load("skirmish")

            def jobs():
                specs = ("tactician", "mcts:sims=4")
                return [(game.new_state(), ortona.Dice(1), ortona.agent(it)) for it in specs]

            here = [work(*job) for job in jobs()]  # So the parent has had threads before it forks.
            with multiprocessing.get_context({method!r}).Pool(2) as pool:
                print(pool.starmap(work, jobs()) == here, here[0] != here[1])
    """
    assert python(tmp_path, program) == ["True", "True"]

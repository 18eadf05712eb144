import json
import random
import signal
import subprocess
import sys

import pytest

import ortona
from ortona._statistics import paired_interval


def test_the_golden_signatures(data):
    """A change here means that games play differently. If it is meant, update the file.

    `tactician:v1` is the yardstick of strength, so only a change of rules may alter its games.
    """
    golden = json.loads((data / "golden.json").read_text())
    scenarios = {name: name for name in ortona.scenarios()} | {
        "zoo": data / "zoo.toml",
        "generated": "generated",
        "generated_small": "generated_small",
        "generated_city": "generated_city",
    }
    played = {
        agent: {
            name: ortona.match(agent, agent, scenario, games=games, seed=1).signature
            for name, scenario in scenarios.items()
        }
        for agent, games in [("random", 100), ("tactician:v1", 4)]
    }
    assert played == golden


@pytest.mark.parametrize("agent", ["mcts:sims=8", "zero:sims=4", "zero:sims=192"])
def test_a_seed_gives_the_same_games_in_another_process_and_at_any_thread_count(cli, agent):
    here = ortona.match(agent, "tactician", "skirmish", games=6, seed=5, threads=1)
    arguments = ("match", agent, "tactician", "--scenario", "skirmish", "--games", 6, "--json")
    assert cli(*arguments, "--seed", 5, "--threads", 3)["signature"] == here.signature
    assert ortona.match(agent, "tactician", "skirmish", games=6, seed=6).signature != here.signature


def test_the_report_adds_up_and_is_from_the_first_agents_side(skirmish):
    finished = []
    result = ortona.match("random", "tactician", skirmish, games=20, progress=finished.append)
    assert result.wins + result.draws + result.losses == result.events["end"] == finished[-1] == 20
    assert result.score == (result.wins + result.draws / 2) / 20 < 0.2
    assert result.interval[0] <= result.score <= result.interval[1]
    assert result.margin < 0
    assert sum(result.side_scores) == 1


@pytest.mark.parametrize("agent", ["greedy", "tactician:style=bold", "mcts:sims=4", "policy"])
def test_agents_cope_with_every_kind_of_unit(data, agent):
    assert ortona.match(agent, "random", data / "zoo.toml", games=10).score > 0.7


@pytest.mark.parametrize("shared_luck", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("true_score", [0.5, 0.9])
def test_the_interval_covers_the_true_score_however_much_a_pair_shares(shared_luck, true_score):
    chance = random.Random(1)

    def pair():
        first = float(chance.random() < true_score)
        return first, first if chance.random() < shared_luck else float(
            chance.random() < true_score
        )

    intervals = [paired_interval([game for _ in range(50) for game in pair()]) for _ in range(5000)]
    # Scores are discrete: with 50 trials at even odds, Wilson's own coverage is 93.5%.
    assert 0.925 <= sum(low <= true_score <= high for low, high in intervals) / 5000 <= 0.985


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("tactitian", 'did you mean "tactician"'),
        ("mcts:sim=4", 'did you mean "sims"'),
        ("mcts:sims=0", "from 1 to"),
        ("mcts:400", "key=value"),
        ("random:style=bold", "unknown key"),
        ("policy:weights=nowhere.safetensors", "nowhere.safetensors: cannot read it"),
    ],
)
def test_a_bad_agent_names_its_cause(spec, cause):
    with pytest.raises(ortona.InputError, match=cause):
        ortona.agent(spec)


def test_one_agent_plays_on_in_a_different_game(skirmish, random_states):
    agent = ortona.agent("tactician")
    for states in zip(
        random_states(skirmish, 1), random_states(ortona.load("village"), 1), strict=False
    ):
        assert all(state.is_over or agent.act(state) in state.legal_actions() for state in states)


def test_ctrl_c_stops_a_match():
    program = (
        "import ortona; ortona.match('mcts', 'mcts', games=9999,"
        " progress=lambda done: print(done, flush=True))"
    )
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in process.communicate()[1]


@pytest.mark.parametrize("name", ["generated", "generated_small", "generated_city"])
def test_generated_takes_a_new_setup_for_each_pair(tmp_path, cli, name):
    changes = ("--rule", "fubar=false", "--replays", tmp_path)
    cli("match", "random", "random", "--scenario", name, "--games", 4, *changes)
    played = [json.loads(file.read_text())["scenario"] for file in sorted(tmp_path.iterdir())]
    assert played[0] == played[1] != played[2] == played[3]
    assert not any(scenario["rules"]["fubar"] for scenario in played)
    assert (played[0]["map"]["width"] == 72) == (name == "generated")

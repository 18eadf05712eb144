import json
import signal
import subprocess
import sys

import pytest

import ortona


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
        "generated_second_edition": {"extend": "generated", "rules": "second_edition"},
        "generated_third_edition": {"extend": "generated", "rules": "third_edition"},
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


def test_with_one_agent_on_both_sides_each_report_leads_with_the_armies(cli, tmp_path):
    horde = tmp_path / "horde.csv"
    horde.write_text("<Horde>\nUnit,Count\nGrenadier squad,6\n")
    game = ortona.load("skirmish", armies=("us_patrol", horde))
    result = ortona.match("greedy", "Greedy", game, games=40)
    assert (result.same_agent, result.armies) == (True, ("US patrol", "<Horde>"))
    (low, high), for_red = result.side_intervals
    assert low <= result.side_scores[0] <= high < 0.4
    assert for_red == (1 - high, 1 - low)
    assert result.side_scores[0] == (result.side_wins[0] + result.draws / 2) / 40
    assert sum(result.side_wins) + result.draws == 40
    assert result.side_margin < 0
    lead = f"US patrol: {result.side_scores[0]:.1%} (95% interval {low:.1%} to {high:.1%})"
    assert str(result).startswith(f"Blue    {lead}")
    assert repr(result).startswith("MatchResult(armies=('US patrol', '<Horde>'), side_scores=")
    assert result._repr_html_().startswith(f"<pre>Blue    {lead}\nRed     &lt;Horde&gt;")

    command = ("match", "greedy", "greedy", "--scenario", "skirmish", "--games", 40)
    command += ("--armies", "us_patrol", horde)
    title, first, *rest = cli(*command).splitlines()
    assert title.startswith("US patrol against <Horde> on skirmish, both played by greedy")
    assert first.endswith(lead)
    assert not any("Score" in line for line in rest)
    keys = list(cli(*command, "--json"))
    assert keys.index("armies") < keys.index("side_intervals") < keys.index("score")


def test_with_two_agents_the_report_leads_with_the_first():
    class First:
        def act(self, state):
            return state.legal_actions()[0]

    result = ortona.match("greedy", "random", "generated_small", games=20)
    assert (result.same_agent, result.armies) == (False, ("Blue", "Red"))
    assert str(result).startswith(f"Score   {result.score:.1%}")
    bot = First()
    pairings = [(bot, bot), (First, First), (bot, First()), ("mcts:sims=2", "mcts:sims=3")]
    same = [ortona.match(*players, "skirmish", games=1).same_agent for players in pairings]
    assert same == [True, True, False, False]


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

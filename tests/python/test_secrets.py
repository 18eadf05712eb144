"""Two games that differ only in an outflanker's edge give its opponent the same inputs."""

import base64
import dataclasses

import numpy as np
import pytest
from fastapi.testclient import TestClient

import ortona
from ortona._web.app import make_app

FLANKS = ("left", "right")
SCENARIO = """
kind = "scenario"
version = 1
rules = "third_edition"
mission = { victory = "seek_and_destroy" }
map = { width = 48, depth = 48 }

[[armies]]
units = [
  { name = "Flankers", figures = [{ count = 8, weapon = "rifle" }], arrives = "outflanking" },
  { name = "Line", figures = [{ count = 8, weapon = "rifle" }], at = [23, 3] },
]

[[armies]]
units = [
  { name = "West", figures = [{ count = 8, weapon = "rifle" }], at = [9, 43] },
  { name = "East", figures = [{ count = 8, weapon = "rifle" }], at = [37, 43] },
]
"""


@pytest.fixture(scope="module")
def scenario(tmp_path_factory):
    path = tmp_path_factory.mktemp("secrets") / "flank.toml"
    path.write_text(SCENARIO)
    return path


def blue_action(state, flank):
    """It lies low, and comes on as soon as it may."""
    names = [state.action_name(action) for action in state.legal_actions()]
    is_outflanker = state.actor is not None and state.actor.name == "Flankers"
    liked = (flank, "no", "advance" if is_outflanker else "down")
    return next((name for name in liked if name in names), names[0])


def is_arriving(state):
    return state.choice == "destination" and state.actor.name == "Flankers"


def inputs_of_red(game, flank, agent):
    """All that red is given or can ask for, until the outflanker comes on."""
    state, dice, red, given = game.new_state(), ortona.Dice(3), ortona.agent(agent, seed=1), []
    while not is_arriving(state):
        seen = state.as_seen_by(1)
        arrays = state.observe(side=1, planes=True)
        given += [seen.to_json(), seen.hash(), state.to_svg(), state.units, state.objectives]
        given += [{name: part.tobytes() for name, part in arrays.items()}]
        if state.to_move == 1:
            action = red.act(state)
            given += [
                state.legal_actions(),
                state.observe(actions=True)["actions"].tobytes(),
                action,
            ]
        else:
            action = blue_action(state, flank)
        events = []
        state.step(action, dice, events=events)
        given += [events, ortona.commentary(events)]
    assert state.turn >= 3
    return given, state


@pytest.mark.parametrize("agent", ["tactician", "mcts:sims=24", "zero:sims=24"])
def test_states_observations_pictures_events_and_searches_are_the_same(scenario, agent):
    game = ortona.load(scenario)
    (left, by_left), (right, by_right) = (inputs_of_red(game, it, agent) for it in FLANKS)
    assert left == right
    assert set(by_left.legal_actions()).isdisjoint(by_right.legal_actions())


def test_its_owner_does_see_the_flank(scenario):
    states = [ortona.load(scenario).new_state() for _ in FLANKS]
    for state, flank in zip(states, FLANKS, strict=True):
        for action in ("begin", flank):
            state.step(action, ortona.Dice(3))
    left, right = (state.observe(side=0) for state in states)
    assert not all(np.array_equal(left[name], right[name]) for name in left)
    assert states[0].as_seen_by(0) == states[0]


def test_advice_is_the_same(scenario):
    def advice(flank):
        game = ortona.load(scenario)
        units = {"blue:Flankers": {"statuses": [f"{flank}_flank"]}, "red:West": {"at": (9, 21)}}
        options = ortona.advise(game.position(units, turn=3, to_move="red"), samples=8).options
        return [dataclasses.asdict(option) for option in options]

    assert advice("left") == advice("right")


def test_a_bot_in_a_match_is_shown_no_flank(scenario):
    class Spy:
        def __init__(self):
            self.seen = []

        def act(self, state):
            self.seen += [state.to_json()] * (state.to_move == 1)
            return state.legal_actions()[0]

    spy = Spy()
    ortona.match(spy, "tactician", scenario, games=2, threads=1)
    assert any('"outflanking"' in text for text in spy.seen)
    assert not any("_flank" in text for text in spy.seen)


def test_an_agent_does_not_always_take_the_same_flank(scenario):
    state = ortona.load(scenario).new_state()
    state.step("begin", ortona.Dice(3))
    for name in ("tactician", "mcts:sims=8"):
        taken = {state.action_name(ortona.agent(name, seed=seed).act(state)) for seed in range(12)}
        assert taken == set(FLANKS)


def test_open_spiel_hides_it_in_the_other_players_strings(scenario):
    pyspiel = pytest.importorskip("pyspiel")
    game = ortona.rl.spiel_game(str(scenario))
    assert game.get_type().information == pyspiel.GameType.Information.IMPERFECT_INFORMATION
    states = [game.new_initial_state().child(it) for it in game.new_initial_state().legal_actions()]
    for _ in range(4):
        for show in ("information_state_string", "observation_string", "observation_tensor"):
            assert getattr(states[0], show)(1) == getattr(states[1], show)(1)
        assert states[0].information_state_string(0) != states[1].information_state_string(0)
        states = [state.child(state.legal_actions()[0]) for state in states]


def begun(client, players, **more):
    upload = {"name": "flank.toml", "content": base64.b64encode(SCENARIO.encode()).decode()}
    client.post("/api/library", json=upload)
    asked = {"scenario": "flank.toml", "players": players, "seed": 3} | more
    answer = client.post("/api/games", json=asked)
    assert answer.status_code == 200, answer.text
    return f"/api/games/{answer.json()['id']}"


@pytest.fixture
def client(tmp_path):
    return TestClient(make_app(tmp_path, ["testserver"]))


def payloads(client, flank):
    """Every answer of the server to two people at one screen, until the outflanker comes on."""
    url = begun(client, ["human", "human"])
    view, answers = client.get(url).json(), []
    while True:
        prompt = view["prompt"]
        if prompt["choice"] == "destination" and prompt["unit"] == "blue:Flankers":
            return answers, url
        names = [it["action"] for it in prompt["options"] if "why" not in it]
        liked = (flank, "no", "advance" if prompt["unit"] == "blue:Flankers" else "down")
        action = next((name for name in liked if name in names), names[0])
        view = client.post(
            f"{url}/act", json={"revision": view["revision"], "action": action}
        ).json()
        if view["prompt"]["choice"] != "destination":
            answers += [view, client.get(f"{url}/look", params={"x": 1, "y": 11}).text]
        for route in ("save", "replay"):
            refused = client.get(f"{url}/{route}")
            assert refused.status_code == 400
            assert refused.json()["error"] == view["sealed"]


def test_the_page_and_its_downloads_show_nothing_until_it_has_come_on(client):
    (left, url), (right, _) = (payloads(client, flank) for flank in FLANKS)
    assert left == right
    view = client.get(url).json()
    arrival = next(it["action"] for it in view["prompt"]["options"] if it["kind"] == "spot")
    client.post(f"{url}/act", json={"revision": view["revision"], "action": arrival})
    assert client.get(f"{url}/save").json()["kind"] == "game"


def test_an_agents_flank_seals_the_game_even_while_real_dice_are_awaited(client):
    url = begun(client, ["tactician", "human"], real_dice=True)
    view = client.post(f"{url}/advance", json={"revision": client.get(url).json()["revision"]})
    assert view.json()["prompt"]["kind"] == "draw"
    assert client.get(f"{url}/save").status_code == 400


def test_a_person_is_reminded_of_his_own_flank_and_may_save(client):
    url = begun(client, ["human", "tactician"])
    asked = {"revision": client.get(url).json()["revision"], "action": "right"}
    view = client.post(f"{url}/act", json=asked).json()
    assert view["units"][0]["condition"].endswith("by the right flank")
    assert client.get(f"{url}/save").status_code == 200

import base64
import json
import random

import pytest

import ortona
from ortona._web.play import store


def load(client, content):
    upload = {"name": "mine.json", "content": base64.b64encode(content).decode()}
    return client.post("/api/load", json=upload)


class Played:
    def __init__(self, client, scenario="skirmish", players=("human", "human"), **more):
        self.client = client
        begun = client.post(
            "/api/games", json={"scenario": scenario, "players": players, "seed": 1} | more
        )
        assert begun.status_code == 200, begun.text
        self.url = f"/api/games/{begun.json()['id']}"
        self.view = client.get(self.url).json()

    def post(self, route, **body):
        return self.client.post(
            f"{self.url}/{route}", json={"revision": self.view["revision"]} | body
        )

    def do(self, route, **body):
        answer = self.post(route, **body)
        assert answer.status_code == 200, answer.text
        self.view = answer.json()
        return self.view["prompt"]

    def saved(self):
        return self.client.get(f"{self.url}/save").json()

    def step(self, chooser):
        prompt = self.view["prompt"]
        if prompt["kind"] == "agent":
            self.do("advance")
        elif prompt["kind"] == "choice":
            self.do(
                "act",
                action=chooser.choice([it for it in prompt["options"] if "why" not in it])[
                    "action"
                ],
            )
        else:
            self.do(
                "roll", dice=[chooser.randint(1, prompt["sides"]) for _ in range(prompt["count"])]
            )


@pytest.fixture
def from_position(client, keep, data):
    keep("door.toml", (data / "position.toml").read_bytes())
    return lambda **more: Played(client, "door.toml", **more)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://testserver"}, 200),
        ({"host": "other.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_is_served(client, headers, status):
    assert client.get("/api/games", headers=headers).status_code == status


def test_a_request_is_json_of_limited_size(client):
    assert client.post("/api/games", data={"scenario": "skirmish"}).status_code == 415
    answer = client.post("/api/load", json={"name": "big", "content": " " * (17 << 20)})
    assert (answer.status_code, answer.json()["error"]) == (
        413,
        "it is larger than the limit of 16 MB",
    )


def test_games_are_limited_in_number(client, monkeypatch):
    monkeypatch.setattr(store, "MOST_GAMES", 1)
    game = Played(client)
    again = {"scenario": "skirmish", "players": ["human", "human"]}
    assert "delete one first" in client.post("/api/games", json=again).json()["error"]
    client.delete(game.url)
    assert client.post("/api/games", json=again).status_code == 200


def test_no_request_names_a_file_on_the_server(client, keep, data):
    path = str(data / "zoo.toml")
    keep("mine.toml", f"kind = 'scenario'\nversion = 1\nextend = '{path}'")
    for asked in (
        {"scenario": path},
        {"scenario": "mine.toml"},
        {"scenario": "skirmish", "players": ["human", f"policy:weights={path}"]},
    ):
        answer = client.post("/api/games", json={"players": ["human", "human"]} | asked)
        assert answer.status_code == 400
    assert client.get("/api/games/..%2Fzoo").status_code == 404


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        ("act", {"action": "blue:1st Squad", "revision": 5}, 409, "the game has moved on"),
        ("act", {"action": "red:1st Gruppe"}, 400, "It is the enemy's."),
        ("act", {"action": "blue:Second lieutenant"}, 400, "already has an order"),
        ("act", {"action": "nonsense"}, 400, "nonsense"),
        ("act", {}, 400, "action: Field required"),
        ("roll", {"dice": [3]}, 400, "no roll is needed"),
        ("advance", {}, 400, "no agent is to move"),
        ("report", {"words": "2 dead"}, 400, "no roll is needed"),
        ("drag", {"unit": "red:1st Gruppe", "at": [3, 3]}, 400, "It is the enemy's."),
        (
            "overrule",
            {"unit": "blue:1st Squad", "target": "blue:2nd Squad", "sight": True},
            400,
            "no enemy",
        ),
        ("surrender", {}, 400, "no such command"),
        ("undo", {}, 400, "nothing to undo"),
        ("standing", {"side": 0, "choice": "order", "answer": "never"}, 400, "cannot be set"),
        ("correct", {"unit": "blue:1st Squad", "figures": 11}, 400, "figures"),
        ("correct", {"unit": "blue:1st Squad", "at": [7, 21]}, 400, "1st Squad"),
    ],
)
def test_a_bad_request_changes_nothing(from_position, route, body, status, message):
    game = from_position()
    before = game.saved()
    answer = game.post(route, **body)
    assert answer.status_code == status
    assert message in answer.json()["error"]
    assert game.saved() == before


def test_a_choice_can_be_taken_back_until_a_die_is_rolled(from_position):
    game = from_position()
    game.do("act", action="blue:2nd Squad")
    game.do("act", action="advance")
    assert game.do("back")["choice"] == "order"
    assert game.do("back")["choice"] == "unit"
    game.do("act", action="blue:1st Squad")
    game.do("act", action="advance")  # It has a pin, so it tests.
    assert "a die has been rolled" in game.post("back").json()["error"]
    assert game.do("undo")["choice"] == "unit"


def test_a_standing_answer_is_not_asked_again(client):
    def choices(answer):
        game, chooser, seen = Played(client, players=("human", "greedy")), random.Random(1), set()
        game.do("standing", side=0, choice="go_down", answer=answer)
        while game.view["prompt"]["kind"] != "over":
            seen.add(game.view["prompt"].get("choice"))
            game.step(chooser)
        return seen

    assert "go_down" in choices("ask")
    assert "go_down" not in choices("never")


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("scenario", ["skirmish", "ortona", "barrage", "armour"])
def test_any_moment_of_a_game_is_saved_whole(client, scenario, real_dice, tmp_path):
    game = Played(client, scenario, ("human", "tactician"), real_dice=real_dice)
    game.do("standing", side=0, choice="deploy", answer="ai")
    chooser = random.Random(3)
    for number in range(90):
        if game.view["prompt"]["kind"] != "over":
            game.step(chooser)
        if number % 30 == 29:
            loaded = load(client, json.dumps(game.saved()).encode())
            assert client.get(f"/api/games/{loaded.json()['id']}").json() == game.view
    (tmp_path / "saved.json").write_text(json.dumps(game.saved()))
    assert len(list(ortona.Replay.load(tmp_path / "saved.json").states())) > 40


def test_a_damaged_save_is_refused_by_name(client):
    saved = Played(client).saved()
    del saved["replay"]["scene"]
    for text in ("{", "[]", json.dumps(saved)):
        answer = load(client, text.encode())
        assert answer.status_code == 400
        assert answer.json()["error"].startswith("mine.json: ")


def test_a_lost_unit_can_be_put_back(from_position):
    game = from_position(real_dice=True)
    prompt = game.do("correct", unit="blue:MMG team", figures=2, at=[11, 5], pins=1)
    unit = next(it for it in game.view["units"] if it["id"] == "blue:MMG team")
    assert (unit["figures"], unit["pins"], unit["position"]) == (2, 1, [11, 5])
    assert "blue:MMG team" in [it["action"] for it in prompt["options"] if "why" not in it]


def test_a_place_tells_what_it_sees_and_why_it_cannot_be_chosen(from_position):
    game = from_position()
    game.do("act", action="blue:2nd Squad")
    game.do("act", action="advance")
    look = game.client.get(f"{game.url}/look", params={"x": 5, "y": 31}).json()
    assert "out of reach" in look["why"]
    assert "2nd Gruppe" in [line["name"] for line in look["seen"]]


def test_the_page_says_at_least_where_a_price_is_missing(client, keep):
    army = b"""kind = "army"
version = 1
weapon.sling = { range = 12 }
units = [{ from = "rifle_squad", swap = [{ weapon = "sling" }] }]
"""
    scenario = b'kind = "scenario"\nversion = 1\nextend = "skirmish"\nblue = "army.toml"'
    keep("army.toml", army)
    keep("mine.toml", scenario)
    setting = {"scenario": "mine.toml"}
    blue, red = client.post("/api/preview", json=setting).json()["forces"]
    assert blue.startswith("at least 100 points")
    assert red.startswith("346 points")
    assert "at least 100 points" in Played(client, **setting).view["units"][0]["kit"]

"""The server's side of building an army, drawing a table and asking about a list."""

import time

import pytest

import ortona
from ortona._web.make import jobs

TABLE = {
    "width": 48,
    "depth": 36,
    "buildings": [{"rect": [4, 4, 8, 4]}, {"rect": [20, 4, 8, 4]}],
    "terrain": [{"type": "woods", "rect": [30, 20, 8, 8]}],
}


def edited(client, army, **keys):
    answer = client.post("/api/army", json={"army": army} | keys)
    assert answer.status_code == 200, answer.text
    return answer.json()


@pytest.mark.parametrize(
    "name", ["us", "german", "soviet_second_edition", "japanese_third_edition"]
)
def test_a_shipped_list_opens_at_its_price_and_every_unit_has_options(client, name):
    view = edited(client, name)
    units = [it for it in ortona.load(armies=[name] * 2).new_state().units if it.side == 0]
    assert view["points"] == sum(it.points for it in units)
    assert view["dice"] == sum(it.has_die for it in units)
    assert view["faults"] == ortona.why_illegal(name)
    for number, unit in enumerate(view["units"]):
        assert edited(client, view["army"], unit=number)["options"]["name"] == unit["name"]


def test_a_lists_own_price_moves_by_what_a_change_costs(client):
    army = {"units": [{"from": "rifle_squad", "points": 90}]}
    assert edited(client, army, unit=0, changes={"men": 8})["points"] == 70


def test_riders_follow_their_transport(client):
    army = {"units": [{"from": "truck"}, {"from": "rifle_squad", "aboard": "Truck"}]}
    renamed = edited(client, army, unit=0, changes={"name": "Lorry"})["army"]
    assert renamed["units"][1]["aboard"] == "Lorry"
    assert "aboard" not in edited(client, army, unit=0, copies=0)["army"]["units"][0]
    army["units"][0]["from"], army["units"][1] = "jeep", {"from": "rifle_squad"}
    refused = client.post(
        "/api/army", json={"army": army, "unit": 1, "changes": {"aboard": "Jeep"}}
    )
    assert refused.status_code == 400


def test_an_edition_brings_its_national_rules_and_refuses_what_it_lacks(client):
    army = edited(client, {"units": []}, edition=3, nation="soviet", add="tank_rider_squad")["army"]
    assert "for_the_motherland" in army["traits"]
    refused = client.post("/api/army", json={"army": army, "edition": 1})
    assert "tank_rider_squad" in refused.json()["error"]


@pytest.mark.parametrize(
    "army",
    [
        {"units": 3},
        {"units": [3]},
        {"edition": "x"},
        {"edition": []},
        {"traits": 1, "nation": "us"},
    ],
)
def test_a_damaged_army_gets_a_message(client, army):
    assert client.post("/api/army", json={"army": army, "edition": None}).status_code == 400


def mistakes(client, **draft):
    answer = client.post("/api/table", json=draft).json()
    assert answer["pieces"]
    return {(it.get("kind"), it.get("index")): it["words"] for it in answer["mistakes"]}


def test_each_mistake_on_a_table_is_pinned_on_its_thing(client):
    assert mistakes(client, map=TABLE) == {}
    table = TABLE | {
        "buildings": [*TABLE["buildings"], {"rect": [22, 6, 8, 4]}, {"rect": [30, 12, 8, 4]}],
        "terrain": [{"type": "hill", "rect": [44, 0, 8, 8]}, *TABLE["terrain"]],
        "objectives": [{"at": [5, 20]}, {"at": [60, 20]}],
        "zones": [
            {"rect": [0, 0, 48, 8], "edge": "south"},
            {"rect": [0, 30, 48, 8], "edge": "north"},
        ],
    }
    found = mistakes(client, map=table)
    assert found.keys() == {("buildings", 2), ("terrain", 0), ("objectives", 1), ("zones", 1)}
    assert "overlaps" in found["buildings", 2]
    refused = client.post("/api/table/save", json={"draft": {"map": table}})
    assert "put this right first" in refused.json()["error"]


def test_a_mistake_in_a_position_is_pinned_on_its_unit(client):
    game = {"armies": ["us_patrol", "german_patrol"], "mission": "attrition"}
    units = [
        {"name": "blue:1st Squad", "at": [15, 15]},
        {"name": "blue:2nd Squad", "at": [21, 15], "pins": 30},
        {"name": "red:1st Gruppe", "at": [15, 31]},
    ]
    draft = {
        "map": TABLE,
        "game": game,
        "position": {"turn": 2, "others": "lost"},
        "has_units": True,
    }
    assert mistakes(client, units=units, **draft).keys() == {("units", 1)}
    assert "red has no units" in mistakes(client, units=units[:1], **draft)[None, None]


def test_a_position_that_is_opened_and_saved_is_the_same(client, keep, data, tmp_path):
    keep("door.toml", (data / "position.toml").read_bytes())
    draft = client.get("/api/table", params={"name": "door.toml"}).json()
    name = client.post("/api/table/save", json={"draft": draft}).json()["name"]
    saved = ortona.load(tmp_path / "games" / "library" / name).new_state()
    assert saved.to_json() == ortona.load(data / "position.toml").new_state().to_json()


def test_a_position_keeps_the_units_that_it_does_not_list(client, keep, tmp_path):
    army = "{ units = [{ from = 'medic', at = [5, %d] }, { from = 'jeep', at = [15, %d] }] }"
    scenario = f"{{ extend = 'skirmish', armies = [{army % (5, 5)}, {army % (31, 31)}] }}"
    text = f"kind = 'position'\nversion = 1\nscenario = {scenario}\nturn = 2\n"
    keep("few.toml", text + "units = [{ name = 'blue:Medic', pins = 1 }]")
    draft = client.get("/api/table", params={"name": "few.toml"}).json()
    name = client.post("/api/table/save", json={"draft": draft}).json()["name"]
    units = ortona.load(tmp_path / "games" / "library" / name).new_state().units
    assert all(it.position for it in units)


def ended(client):
    while (job := client.get("/api/job").json())["state"] == "running":
        time.sleep(0.1)
    return job


def test_an_improved_list_goes_into_the_library(client, tmp_path):
    army = {"name": "Poor", "units": [{"from": "second_lieutenant"}, {"from": "medic", "count": 8}]}
    asked = {"question": "improve", "army": army, "against": "us_patrol", "minutes": 0.02}
    client.post("/api/job", json=asked)
    job = ended(client)
    assert (job["state"], job["saved"]) == ("done", "Poor, improved.toml")
    faults = ortona.why_illegal(tmp_path / "games" / "library" / job["saved"])
    assert len(faults) < len(ortona.why_illegal(army))


def test_a_job_is_bounded_runs_alone_and_lets_play_go_on(client, monkeypatch):
    asked = {"question": "compare", "army": {"extend": "us"}, "against": "german", "minutes": 30}
    assert client.post("/api/job", json=asked | {"minutes": 31}).status_code == 400
    assert client.post("/api/job", json=asked).json()["state"] == "running"
    assert "another question" in client.post("/api/job", json=asked).json()["error"]
    begun = client.post("/api/games", json={"scenario": "skirmish", "players": ["hard", "hard"]})
    assert client.post(f"/api/games/{begun.json()['id']}/advance", json={"revision": 0}).is_success
    assert client.delete("/api/job").json()["state"] == "stopped"

    monkeypatch.setattr(jobs, "_SECONDS_OF_GRACE", -90 * 30)
    client.post("/api/job", json=asked)
    assert "longer than its budget" in ended(client)["error"]

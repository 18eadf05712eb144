import json

import pytest

import ortona


def test_a_saved_game_plays_again_to_the_same_end(tmp_path, skirmish):
    result = ortona.match("tactician", "greedy", skirmish, games=1, replays=tmp_path)
    replay = ortona.Replay.load(tmp_path / "game-0001.json")
    *_, last = replay.states()
    assert replay.players == ("tactician", "greedy")
    assert last.is_over
    assert last.returns[0] == result.wins - result.losses


def test_a_second_match_keeps_the_firsts_replays(tmp_path, skirmish):
    for _ in range(2):
        ortona.match("random", "random", skirmish, games=2, replays=tmp_path)
    assert sorted(file.name for file in tmp_path.iterdir()) == [
        f"game-000{number}.json" for number in (1, 2, 3, 4)
    ]


def test_commentary_needs_only_the_events(tmp_path, skirmish, cli):
    path = tmp_path / "game.json"
    replay = ortona.record("tactician", "tactician", skirmish)
    replay.save(path)
    stored = json.loads(path.read_text())
    stored["scenario"]["rules"] = {"from": "another edition"}
    path.write_text(json.dumps(stored))
    assert cli("replay", path).splitlines() == replay.commentary()
    *_, last = replay.states()
    turns = [line for line in replay.commentary() if line.startswith("Turn")]
    assert turns == [f"Turn {turn}" for turn in range(1, last.turn + 1)]
    assert len(turns) > 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"kind": "rep', "not JSON"),
        ("[]", "not a replay"),
        ('{"kind": "replay", "version": 3}', "up to version 2"),
        ('{"kind": "replay", "version": 1, "steps": 3}', "damaged"),
    ],
)
def test_a_bad_replay_is_refused(tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(ortona.InputError, match=f"bad.json: .*{cause}"):
        ortona.Replay.load(tmp_path / "bad.json")

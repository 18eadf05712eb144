"""A dataset's rows are what an environment would have shown, or there are none."""

import json
import shutil
import weakref

import numpy as np
import pytest
from numpy.testing import assert_equal

import ortona
from ortona._research.dataset import gathering, writing
from ortona._web.play import saved
from ortona.rl import aec_env

PLAYERS = ("greedy", "random")
SEED = 7  # A match makes 64-bit seeds from it. Its first two are ones that an environment takes.
ENTITIES = {"observation": "entities", "actions": True, "turned": True}


def row_of(observations, at):
    if isinstance(observations, dict):
        return {name: array[at] for name, array in observations.items()}
    return observations[at]


def played_in_an_environment(replay, scenario=None, **layout):
    """For each side: what it was shown and did at each choice, its last sight, and its return."""
    env = aec_env(replay._game(), pad_to=scenario, **layout)
    env.reset(seed=int(replay._data["seed"]))
    steps = [], []
    for state, step in zip(replay.states(), replay._data["steps"], strict=False):
        if len(state.legal_actions()) > 1:
            seen, action = env.last()[0], env.action_id(step["action"])
            steps[state.to_move].append((seen["observation"], seen["action_mask"], action))
            env.step(action)
    assert all(env.terminations.values())
    return [
        (steps[side], env.observe(agent)["observation"], env.rewards[agent])
        for side, agent in enumerate(env.possible_agents)
    ]


def check_rows(data, replays, scenario=None, **layout):
    episodes = data.episodes()
    for number, replay in enumerate(replays):
        for side, (steps, _, result) in enumerate(
            played_in_an_environment(replay, scenario, **layout)
        ):
            rows = next(episodes)
            assert len(rows) == len(steps) > 0
            assert ({*rows.games}, {*rows.sides}, {*rows.returns}) == ({number}, {side}, {result})
            for at, step in enumerate(steps):
                assert_equal(
                    (row_of(rows.observations, at), rows.masks[at], rows.actions[at]), step
                )
    assert next(episodes, None) is None


def replays_in(folder):
    return [ortona.Replay.load(file) for file in sorted(folder.iterdir())]


@pytest.fixture(scope="module")
def replays(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replays")
    ortona.match(*PLAYERS, "skirmish", games=4, seed=SEED, replays=folder, threads=1)
    return folder


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The same games as `replays`, with a shard for each."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(writing, "SHARD_BYTES", 1)
        folder = tmp_path_factory.mktemp("data")
        return ortona.dataset(folder, players=PLAYERS, scenario="skirmish", games=4, seed=SEED)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "data"


def test_players_play_the_games_of_a_match_and_its_replays_give_the_same_rows(made, replays, out):
    check_rows(made, replays_in(replays))
    state = ortona.load("skirmish").new_state()
    assert state.observe(**made.layout).shape == made.shapes["flat"]
    done = []
    read = ortona.dataset(out, replays=replays, progress=lambda *counts: done.append(counts))
    assert_equal(vars(read.read()), vars(made.read()))
    assert done == [(1, 4), (2, 4), (3, 4), (4, 4)]
    assert [tuple(game["players"]) for game in made.games()] == [PLAYERS, PLAYERS[::-1]] * 2
    assert sorted(file.name for file in out.iterdir()) == [
        "dataset.json",
        "games.jsonl",
        "shard-00000.npz",
    ]


@pytest.mark.parametrize("layout", [ENTITIES, {}, {"observation": "planes"}], ids=str)
def test_a_generators_rows_are_padded_as_its_environment_pads_them(tmp_path, out, layout):
    arguments = {"scenario": "generated_small", "games": 1, "seed": SEED}
    ortona.match(*PLAYERS, **arguments, replays=tmp_path / "replays")
    (replay,) = replays_in(tmp_path / "replays")
    data = ortona.dataset(out, players=PLAYERS, **arguments, **layout)
    check_rows(data, [replay], "generated_small", **layout)
    assert replay._game().size != (48, 40)  # So its own ids are not the padded ones.
    assert data.layout["pad_to"] == "generated_small"
    assert sum(map(np.prod, data.parts.values())) == sum(map(np.prod, data.shapes.values()))
    for name, features in data.feature_names.items():
        assert len(features) in data.parts[name]
    entities = data.feature_names.get("entities.units", data.feature_names["units"])
    assert (entities == ortona.ENTITY_FEATURES["units"]) == (layout != {"observation": "planes"})
    dense = 4 * len(data) * sum(map(np.prod, data.shapes.values()))
    assert (out / "shard-00000.npz").stat().st_size < dense / 10


def test_no_row_tells_by_which_flank_the_enemy_will_come(tmp_path):
    def blues_rows(flank):
        class Outflanker:
            def act(self, state):
                names = list(map(state.action_name, state.legal_actions()))
                return next((it for it in ("outflank", flank) if it in names), names[0])

        replay = ortona.record("random", Outflanker, game, seed=1)._data
        assert flank in [step["action"] for step in replay["steps"]]
        turns = [step["scene"].get("turn") for step in replay["steps"]]
        early = ortona.Replay(json.dumps(replay | {"steps": replay["steps"][: turns.index(2)]}), "")
        data = ortona.dataset(tmp_path / flank, replays=early, complete=True)
        return [rows.observations for rows in data.episodes()]

    game = ortona.load("skirmish", rules="third_edition", mission="seek_and_destroy")
    (blue, red), (other_blue, other_red) = map(blues_rows, ("left", "right"))
    assert_equal(blue, other_blue)
    assert not np.array_equal(red, other_red)


def test_one_players_decisions_can_be_kept(made, replays, tmp_path):
    def first(observations, masks):
        return masks.argmax(axis=1)

    everything = made.read()
    is_greedys = everything.sides == everything.games % 2
    arguments = {"players": PLAYERS, "scenario": "skirmish", "games": 4, "seed": SEED}
    for name, source in (("played", arguments), ("read", {"replays": replays})):
        kept = ortona.dataset(tmp_path / name, only="greedy", **source).read()
        assert_equal(vars(kept), {key: it[is_greedys] for key, it in vars(everything).items()})

    arguments |= {"players": ("random", first), "games": 2}
    kept = ortona.dataset(tmp_path / "policy", only=first, **arguments).read()
    assert_equal(kept.actions, kept.masks.argmax(axis=1))
    assert_equal(kept.sides, 1 - kept.games)


def test_named_arrays_can_be_kept_or_read(replays, tmp_path):
    file = replays / "game-0001.json"
    whole = ortona.dataset(tmp_path / "whole", replays=file, **ENTITIES)
    part = ortona.dataset(tmp_path / "part", replays=file, arrays=["actions", "units"], **ENTITIES)
    assert part.feature_names == {name: ortona.ENTITY_FEATURES[name] for name in part.shapes}
    assert list(part.read().observations) == ["units", "actions"]
    assert_equal(vars(part.read()), vars(whole.read(arrays=["units", "actions"])))


@pytest.mark.parametrize("mix", [1, 3, 64])
def test_shuffled_batches_hold_each_row_once(made, mix):
    def rows(batches):
        return [
            b"".join(array[at].tobytes() for array in vars(batch).values())
            for batch in batches
            for at in range(len(batch))
        ]

    batches = list(made.batches(47, seed=1, mix=mix))
    assert [len(it) for it in batches] == [47] * (len(made) // 47) + [len(made) % 47]
    assert sorted(rows(batches)) == sorted(rows([made.read()]))
    assert rows(batches) == rows(made.batches(7, seed=1, mix=mix))
    assert rows(batches) != rows(made.batches(50, seed=2, mix=mix))
    assert len({*batches[0].games[:30]}) == {1: 1, 3: 2, 64: 4}[mix]


def test_reading_holds_few_shards_at_a_time(made, monkeypatch):
    alive, counts = weakref.WeakSet(), []

    class Counted(gathering.Shard):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            alive.add(self)
            counts.append(len(alive))

    monkeypatch.setattr(gathering, "Shard", Counted)
    assert sum(map(len, made.batches(16, mix=1))) == len(made)
    assert len(counts) == 4
    assert max(counts) <= 2


def test_games_of_different_scenarios_need_a_common_padding(replays, out):
    games = [replays_in(replays)[0], ortona.record("random", "random", "generated_small:1")]
    with pytest.raises(ortona.InputError, match=r"unlike those of the games before it.*pad_to"):
        ortona.dataset(out, replays=games, skip=True)
    with pytest.raises(ortona.InputError, match="larger table"):
        ortona.dataset(out, replays=games, pad_to="skirmish")
    both = ["skirmish", ortona.load("generated_small:1")]
    data = ortona.dataset(out, replays=games, pad_to=both, observation="units")
    check_rows(data, games, both, observation="units")


def test_the_replays_and_saved_games_of_earlier_releases(data, out):
    names = ("replay.json", "replay_v2.json", "saved_game.json")
    made = ortona.dataset(
        out, replays=[data / "formats" / name for name in names], pad_to="generated"
    )
    assert [game["outcome"] for game in made.games()] == [-1, 1, None]
    rows = made.read()
    assert rows.masks[np.arange(len(rows)), rows.actions].all()
    assert_equal(np.isnan(rows.returns), rows.games == 2)
    assert "3 games, 1 unfinished" in str(made)


def moved(steps):
    step = next(it for it in steps if any(unit["places"] for unit in it["scene"].get("units", [])))
    next(unit for unit in step["scene"]["units"] if unit["places"])["places"][0][0] = "1,1"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda steps: steps[5].update(action="rally"), "decision 6 does not play as recorded"),
        (moved, "differs in places"),
        (lambda steps: steps[-1]["scene"].update(outcome=None), "another outcome"),
        (lambda steps: steps[5].update(side="green"), "the other side makes it"),
        (lambda steps: steps[5].pop("side"), "damaged"),
    ],
)
def test_a_replay_that_plays_differently_gives_no_rows(
    made, replays, tmp_path, out, change, message
):
    good, replay = replays / "game-0001.json", json.loads((replays / "game-0002.json").read_text())
    change(replay["steps"])
    (bad := tmp_path / "bad.json").write_text(json.dumps(replay))
    with pytest.raises(ortona.InputError, match=f"bad.json: .*{message}"):
        ortona.dataset(out, replays=[good, bad])
    data = ortona.dataset(out, replays=[bad, good], skip=True)
    assert (data.num_games, len(data)) == (1, np.sum(made.read().games == 0))
    assert [message in reason for reason in data.skipped] == [True]
    assert str(data).endswith("1 more left out")


def test_a_saved_game_with_real_dice_a_correction_and_deployment_handed_over(skirmish, tmp_path):
    session = saved.begun(skirmish, ["human", "random"], 1, {}, real_dice=True)
    session, chosen, dice = session.stand(0, "deploy", "ai"), [], np.random.default_rng(1)
    corrected = None
    while len(chosen) < 8 or session.pending:
        state = session.state
        if session.pending:
            session = session.roll([int(dice.integers(session.pause["sides"])) + 1])
        elif session.machine:
            session = session.advance()
        else:
            if state.choice == "unit" and corrected is None:
                corrected = len(chosen)
                session = session.correct({"unit": state.units[1].id, "pins": 3})
            chosen.append((session.state, session.state.legal_actions()[0]))
            session = session.act(session.state.action_name(chosen[-1][1]))
    (file := tmp_path / "saved.json").write_text(saved.written(session))

    data = ortona.dataset(tmp_path / "mine", replays=file, only="human", observation="units")
    rows = data.read()
    assert rows.actions.tolist() == [action for _, action in chosen]
    for at, (state, _) in enumerate(chosen):
        assert_equal(row_of(rows.observations, at), state.observe(observation="units"))
    pins = rows.observations["units"][corrected, 1, data.feature_names["units"].index("pins")]
    assert pins == pytest.approx(0.3)
    assert [game["corrections"] for game in data.games()] == [1]
    assert np.sum(ortona.dataset(tmp_path / "all", replays=file).read().sides == 0) > len(rows)


def test_nothing_is_overwritten(made, replays, tmp_path):
    before = {file: file.read_bytes() for file in (*made.folder.iterdir(), *replays.iterdir())}
    for place in (made.folder, replays, replays / "game-0001.json"):
        with pytest.raises(ortona.InputError, match="needs a new or empty folder"):
            ortona.dataset(place, replays=replays)
    assert {it: it.read_bytes() for it in (*made.folder.iterdir(), *replays.iterdir())} == before


def test_an_interrupted_run_leaves_nothing_that_reads_as_complete(tmp_path, out, monkeypatch):
    def interrupt(done, _):
        if done == 2:
            shutil.copytree(out, tmp_path / "killed", ignore=shutil.ignore_patterns("replays-*"))
            raise KeyboardInterrupt

    monkeypatch.setattr(writing, "SHARD_BYTES", 1)
    with pytest.raises(KeyboardInterrupt):
        ortona.dataset(out, players=PLAYERS, scenario="skirmish", games=4, progress=interrupt)
    assert not out.exists()
    assert len(list((tmp_path / "killed").glob("shard-*"))) == 2
    with pytest.raises(ortona.InputError, match="never finished"):
        ortona.Dataset.load(tmp_path / "killed")


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("dataset.json", lambda it: it.replace(b'"version": 1', b'"version": 2'), "upgrade it"),
        ("dataset.json", lambda it: it.replace(b'"dataset"', b'"replay"'), "not a dataset"),
        ("dataset.json", lambda it: it[:100], "manifest is damaged"),
        ("dataset.json", lambda it: it.replace(b'"shards": [', b'"shards": [1'), "not the one"),
        ("shard-00001.npz", lambda it: it[:-100], "missing or damaged"),
        ("shard-00001.npz", lambda it: it[:3000] + b"damage" + it[3006:], "missing or damaged"),
    ],
)
def test_damage_is_reported(made, out, name, change, message):
    file = shutil.copytree(made.folder, out) / name
    file.write_bytes(change(file.read_bytes()))
    with pytest.raises(ortona.InputError, match=message):
        ortona.Dataset.load(out).read()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either players or replays"),
        ({"players": "greedy"}, "players takes two"),
        ({"players": PLAYERS, "only": "tactician"}, "one of the two players"),
        ({"players": PLAYERS, "games": 0}, "games must be a whole number"),
        ({"players": PLAYERS, "shortlist": 8}, "cannot use a shortlist"),
        ({"players": PLAYERS, "reward": "shaped"}, "an option must be one of"),
        ({"players": PLAYERS, "arrays": ["units"]}, "needs a layout of named arrays"),
        ({"replays": "all", "observation": "units", "arrays": "units"}, "takes a list"),
        (
            {"replays": "all", "observation": "units", "arrays": ["x"], "skip": True},
            "^an array must",
        ),
        ({"replays": "all", "scenario": "skirmish"}, "scenario goes with players"),
        ({"replays": "all", "only": "human"}, r"their players are \['greedy', 'random'\]"),
        ({"replays": "nowhere"}, "no such file or folder"),
        ({"replays": "."}, "holds no replays"),
        ({"replays": 7}, "expected a replay"),
        ({"replays": []}, "no decisions"),
    ],
)
def test_bad_arguments_are_refused(replays, tmp_path, out, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    given = arguments | ({"replays": replays} if arguments.get("replays") == "all" else {})
    with pytest.raises(ortona.InputError, match=message):
        ortona.dataset(out, **given)
    assert not out.exists()


@pytest.fixture
def minari(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    import minari

    return minari


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("layout", [{}, ENTITIES], ids=str)
def test_minari_reads_an_episode_for_each_side(minari, replays, out, layout):
    replay = replays_in(replays)[0]
    ortona.dataset(out, replays=replay, **layout).to_minari("ortona/greedy-v0", author="Zoë")
    stored = minari.load_dataset("ortona/greedy-v0")
    space = aec_env("skirmish", **layout).observation_space("player_0")["observation"]
    assert stored.observation_space == space
    assert stored.storage.metadata["author"] == {"Zoë"}
    sides = played_in_an_environment(replay, **layout)
    for episode, (steps, last, result) in zip(stored, sides, strict=True):
        for at, step in enumerate(steps):
            kept = row_of(episode.observations, at), episode.infos["action_mask"][at]
            assert_equal((*kept, episode.actions[at]), step)
        assert_equal(row_of(episode.observations, len(steps)), last)
        assert episode.rewards.tolist() == [0] * (len(steps) - 1) + [result]
        assert episode.terminations.tolist() == [False] * (len(steps) - 1) + [True]
        assert not episode.truncations.any()
    assert [result for *_, result in sides] in ([1, -1], [-1, 1])


def test_minari_truncates_an_unfinished_game_and_overwrites_nothing(minari, data, made, out):
    unfinished = ortona.dataset(out, replays=data / "formats" / "saved_game.json")
    (episode,) = unfinished.to_minari("saved-v0")
    assert episode.truncations[-1]
    assert not episode.terminations.any()
    assert not episode.rewards.any()
    for name, message in (("saved-v0", "already has"), ("saved", "a Minari id is like")):
        with pytest.raises(ortona.InputError, match=message):
            made.to_minari(name)
    assert minari.load_dataset("saved-v0").total_episodes == 1


def test_a_failed_export_leaves_no_minari_dataset(minari, made, out, monkeypatch):
    (shutil.copytree(made.folder, out) / "shard-00002.npz").unlink()
    with pytest.raises(ortona.InputError, match="missing or damaged"):
        ortona.Dataset.load(out).to_minari("broken-v0")
    with pytest.raises(ValueError, match="eval_env"):
        made.to_minari("misled-v0", eval_env=7)
    assert not list(minari.storage.get_dataset_path().iterdir())
    monkeypatch.chdir(out)
    monkeypatch.setenv("MINARI_DATASETS_PATH", "here")
    with pytest.raises(ortona.InputError, match="relative"):
        made.to_minari("relative-v0")


def test_the_command(cli, made, out):
    games = ("--players", *PLAYERS, "--scenario", "skirmish", "--games", 4, "--seed", SEED)
    report = cli("dataset", out, *games, "--json")
    assert (report["decisions"], report["games"]) == (len(made), 4)
    assert_equal(vars(ortona.Dataset.load(out).read()), vars(made.read()))

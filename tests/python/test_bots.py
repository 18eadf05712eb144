"""Players written in Python, what they can ask, and evaluators for the search."""

import itertools
import math
import random
import statistics
from pathlib import Path

import numpy as np
import pytest
import torch

import ortona

EXAMPLE = f"{Path(__file__).parents[2] / 'examples' / 'bot.py'}:Rifleman"
FIRST_SOURCE = """
class First:
    def act(self, state):
        return state.legal_actions()[0]
"""
SQUAD, GRUPPE = "blue:Squad", "red:Gruppe"


class First:
    def act(self, state):
        return state.legal_actions()[0]


class Dither:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def act(self, state):
        return self.chance.choice(state.legal_actions())


class Says:
    def __init__(self, answer):
        self.answer = answer

    def act(self, state):
        return self.answer(state)


def signature(player, **options):
    return ortona.match(player, "random", "skirmish", **{"games": 4} | options).signature


@pytest.fixture(scope="module")
def field():
    """Woods, a hedge and a wall lie across x = 13, 21 and 29. At 41 are a fence and a mill."""

    def army(name):
        return {"units": [{"name": name, "figures": [{"weapon": "rifle", "count": 6}]}]}

    table = {
        "name": "Field",
        "width": 48,
        "depth": 40,
        "objectives": [{"name": "Tree", "at": [5, 21]}],
        "terrain": [
            {"type": "woods", "rect": [10, 14, 6, 4]},
            {"type": "hedge", "points": [[18, 18], [24, 18]]},
            {"type": "wall", "points": [[26, 18], [32, 18]]},
            {"type": "fence", "points": [[36, 6], [46, 6]]},
        ],
        "buildings": [{"name": "Mill", "rect": [38, 14, 6, 4], "storeys": 2}],
    }
    armies = [army("Squad"), army("Gruppe")]
    return ortona.load({"map": table, "armies": armies, "mission": "objectives"})


def facing_off(field, blue, red, **condition):
    units = {SQUAD: {"at": blue, **condition}, GRUPPE: {"at": red}}
    return field.position(units, turn=2, to_move="blue")


class TestBotsInMatches:
    def test_an_id_a_name_and_a_decoded_action_are_the_same_answer(self):
        forms = [
            lambda state: np.int64(state.legal_actions()[0]),
            lambda state: state.action_name(state.legal_actions()[0]),
            lambda state: state.decode(state.legal_actions()[0]),
        ]
        assert {signature(Says(form)) for form in forms} == {signature(First)}

    def test_a_seeded_class_plays_the_same_at_any_thread_count(self):
        assert signature(Dither, threads=1) == signature(Dither, threads=3)

    def test_a_class_has_a_new_bot_in_each_game_and_a_new_seed_in_each_pair(self):
        seeds = []

        class Noting(First):
            def __init__(self, seed):
                seeds.append(seed)

        signature(Noting, games=6)
        assert (len(seeds), len(set(seeds))) == (6, 3)
        assert max(seeds) < 2**32

    def test_one_bot_plays_its_games_in_turn_and_may_keep_their_states(self):
        kept = []
        signature(Says(lambda state: kept.append(state) or state.legal_actions()[0]), threads=4)
        assert [side for side, _ in itertools.groupby(it.to_move for it in kept)] == [0, 1, 0, 1]
        assert all(state.legal_actions() and state.game.name == "Skirmish" for state in kept)

    def test_stepping_the_state_does_not_touch_the_game(self):
        def peek(state):
            action = state.legal_actions()[0]
            state.step(state.legal_actions()[-1], ortona.Dice(1))
            return action

        assert signature(Says(peek)) == signature(First)

    def test_a_class_may_inherit_the_protocol_or_a_built_in_type(self):
        class Declared(First, ortona.Bot): ...

        class Remembering(dict, First): ...

        assert signature(Declared) == signature(Remembering) == signature(First)

    def test_a_replay_names_the_bot(self):
        assert ortona.record(First, Dither(1), "skirmish").players == ("First", "Dither")

    @pytest.mark.parametrize("scenario", [*ortona.scenarios(), "generated"])
    def test_the_example_plays_every_scenario(self, scenario):
        assert ortona.match(EXAMPLE, "random", scenario, games=1).events["end"] == 1

    def test_the_example_beats_random(self):
        assert ortona.match(EXAMPLE, "random", "skirmish", games=10).score > 0.8

    @pytest.mark.parametrize(
        ("answer", "cause"),
        [
            (None, "None is not an action"),
            (0.0, "0.0 is not an action"),
            (False, "False is not an action"),
            (-1, "-1 is not an action"),
            (2**70, "is not an action"),
            (np.array([0, 1]), "is not an action"),
            ("charge", "'charge' is not an action"),
            ("rally", "rally is not legal: the choice is begin, among begin"),
        ],
    )
    def test_a_bad_answer_names_the_bot_and_the_cause(self, answer, cause):
        with pytest.raises(ortona.IllegalActionError, match=rf"^Says\.act: .*{cause}"):
            signature(Says(lambda _: answer))

    def test_a_bots_own_error_comes_through(self):
        with pytest.raises(ZeroDivisionError):
            signature(Says(lambda _: 1 / 0))

    @pytest.mark.parametrize(
        ("player", "cause"),
        [
            (object(), "a bot with an act method"),
            (type("Idle", (), {"act": 3}), "a bot with an act method"),
            (Says, "constructor of Says can need nothing but a seed.*'answer'"),
        ],
    )
    def test_what_cannot_play_is_refused(self, player, cause):
        with pytest.raises(ortona.InputError, match=cause):
            signature(player)


class TestBotsByName:
    @pytest.mark.parametrize("name", ["first_bot:First", "first_bot.py:First"])
    def test_the_command_plays_a_module_or_a_file(self, cli, tmp_path, monkeypatch, name):
        (tmp_path / "first_bot.py").write_text(FIRST_SOURCE)
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("PYTHONSAFEPATH", "1")  # As under the installed command.
        report = cli("match", name, "random", "--scenario", "skirmish", "--games", 4, "--json")
        assert (report["a"], report["signature"]) == (name, signature(First))

    def test_a_file_imports_its_neighbours(self, cli, tmp_path):
        (tmp_path / "neighbour.py").write_text(FIRST_SOURCE)
        (tmp_path / "bot.py").write_text("from neighbour import First")
        arguments = ("random", "--scenario", "skirmish", "--games", 4, "--json")
        report = cli("match", f"{tmp_path}/bot.py:First", *arguments)
        assert report["signature"] == signature(First)

    def test_an_edited_file_is_run_again(self, tmp_path):
        (tmp_path / "bot.py").write_text(FIRST_SOURCE.replace("[0]", "[-0]"))
        assert signature(f"{tmp_path}/bot.py:First") == signature(First)
        (tmp_path / "bot.py").write_text(FIRST_SOURCE.replace("[0]", "[-1]"))
        last = Says(lambda state: state.legal_actions()[-1])
        assert signature(f"{tmp_path}/bot.py:First") == signature(last)

    @pytest.mark.parametrize(
        ("name", "cause"),
        [
            ("nowhere.py:First", "nowhere.py: cannot read it"),
            ("nowhere.at_all:First", "neither an agent nor a Python module"),
            ("bot.py", "name the bot's class too"),
            ("bot.py:Second", "bot.py has no class Second with an act method"),
            ("json:JSONDecoder", "json has no class JSONDecoder with an act method"),
        ],
    )
    def test_a_bad_name_says_why(self, tmp_path, monkeypatch, name, cause):
        (tmp_path / "bot.py").write_text(FIRST_SOURCE)
        monkeypatch.chdir(tmp_path)
        with pytest.raises(ortona.InputError, match=cause):
            signature(name)

    def test_the_command_reports_an_illegal_action_without_a_traceback(self, cli, tmp_path):
        (tmp_path / "bot.py").write_text(FIRST_SOURCE.replace("state.legal_actions()[0]", "'run'"))
        message = cli("match", f"{tmp_path}/bot.py:First", "random", code=2)
        assert "First.act: run is not legal" in message

    @pytest.mark.parametrize("name", ["needy:First", "needy.py:First"])
    def test_a_bots_missing_import_is_its_own_error_each_time(self, tmp_path, monkeypatch, name):
        (tmp_path / "needy.py").write_text(f"{FIRST_SOURCE}\nimport not_installed")
        monkeypatch.chdir(tmp_path)
        monkeypatch.syspath_prepend(tmp_path)
        for _ in range(2):
            with pytest.raises(ModuleNotFoundError, match="not_installed"):
                signature(name)


class TestQuestions:
    def test_the_game_describes_its_table(self, field):
        assert field.size == (48, 40)
        levels = {piece.type: piece.cover for piece in field.terrain}
        assert levels == {"woods": 1, "hedge": 1, "wall": 2, "fence": 1}
        assert field.terrain[1].points == ((18, 18), (24, 18))
        (mill,) = field.buildings
        assert (mill.rect, mill.cover, mill.rooms) == ((38, 14, 6, 4), 3, ("Mill/1", "Mill/2"))

    @pytest.mark.parametrize(
        ("blue", "red", "holder"),
        [((5, 19), (5, 31), 0), ((5, 9), (5, 23), 1), ((5, 19), (5, 23), None)],
    )
    def test_an_objective_is_held_by_a_side_alone_within_three_inches(
        self, field, blue, red, holder
    ):
        expected = ortona.Objective(name="Tree", position=(5, 21), radius=3, holder=holder)
        assert facing_off(field, blue, red).objectives == [expected]

    def test_every_form_of_a_place_is_the_same_distance_away(self, field):
        state = facing_off(field, (5, 5), (11, 13))
        unit = state.unit(GRUPPE)
        forms = [unit, GRUPPE, "11,13", (11, 13), [11.0, 13.0], np.array([11, 13])]
        forms.append((*unit.position, unit.storey))
        assert [state.distance(SQUAD, place) for place in forms] == [10] * len(forms)

    def test_a_point_between_spots_is_measured_as_it_is(self, field):
        assert facing_off(field, (5, 5), (11, 13)).distance(SQUAD, (8, 9)) == 5

    def test_a_point_in_a_building_is_its_room_on_that_storey(self, field):
        state = facing_off(field, (5, 5), "Mill/2")
        assert (state.unit(GRUPPE).position, state.unit(GRUPPE).storey) == ((41, 16), 2)
        assert state.distance("Mill/1", GRUPPE) == 0
        # A fence far from the target covers it from the ground floor, but not from above (1.5).
        assert [state.cover((39, 15, storey), (41, 1)) for storey in (1, 2)] == ["soft", "none"]

    @pytest.mark.parametrize(
        ("start", "end", "cover"),
        [
            ((5, 9), (5, 19), "none"),
            ((13, 9), (13, 15), "soft"),
            ((13, 9), (13, 19), None),
            ((21, 9), (21, 19), "soft"),
            ((29, 9), (29, 19), "hard"),
            ((29, 19), (29, 9), "none"),
            ((41, 9), "Mill/1", "hard"),
            ((41, 9), (41, 23), None),
        ],
    )
    def test_sight_and_cover_follow_the_terrain(self, field, start, end, cover):
        state = field.new_state()
        assert state.cover(start, end) == cover
        assert state.can_see(start, end) == state.can_see(end, start) == (cover is not None)

    def test_sight_knows_of_smoke(self, field):
        units = {SQUAD: {"at": (5, 5)}, GRUPPE: {"at": (5, 25)}}
        smoke = {"type": "smoke", "at": (5, 15), "unit": SQUAD, "across": 4}
        assert field.position(units, turn=2).can_see(SQUAD, GRUPPE)
        assert not field.position(units, turn=2, tokens=[smoke]).can_see(SQUAD, GRUPPE)

    @pytest.mark.parametrize(
        ("blue", "red", "pins", "after", "needed"),
        [
            ((5, 9), (5, 19), 0, None, 3),
            ((5, 15), (5, 19), 0, None, 2),
            ((5, 5), (5, 19), 0, None, 4),
            ((29, 9), (29, 19), 0, None, 5),
            ((5, 9), (5, 19), 3, None, 5),
            ((13, 9), (13, 19), 0, (7, 19), 3),
        ],
    )
    def test_the_odds_of_six_rifles_are_binomial(self, field, blue, red, pins, after, needed):
        odds = facing_off(field, blue, red, pins=pins).odds(SQUAD, GRUPPE, after=after)
        hit = (7 - needed) / 6
        kills = [math.comb(6, n) * (hit / 2) ** n * (1 - hit / 2) ** (6 - n) for n in range(7)]
        assert (odds.dice, odds.needed) == (6, needed)
        assert odds.kills == pytest.approx(kills)
        assert odds.p_pin == pytest.approx(1 - (1 - hit) ** 6)
        assert odds.p_order == pytest.approx(15 / 36 if pins else 1)

    @pytest.mark.parametrize(("blue", "red"), [((13, 9), (13, 19)), ((5, 3), (5, 29))])
    def test_there_are_no_dice_out_of_sight_or_range(self, field, blue, red):
        odds = facing_off(field, blue, red).odds(SQUAD, GRUPPE)
        assert (odds.dice, odds.mean_kills, odds.p_pin) == (0, 0, 0)

    def test_the_odds_are_what_the_dice_then_do(self, field):
        start = facing_off(field, (21, 9), (21, 19))
        destroyed = []
        for seed in range(2000):
            state, dice = start.copy(), ortona.Dice(seed)
            for action in (SQUAD, "fire", "no"):
                state.step(action, dice)
            destroyed.append(state.unit(GRUPPE).figures == 0)
        expected = start.odds(SQUAD, GRUPPE).p_destroyed
        assert statistics.fmean(destroyed) == pytest.approx(expected, abs=0.015)

    def test_a_decoded_destination_is_where_the_unit_ends(self, field):
        start = facing_off(field, (41, 11), (5, 31))
        for action in (SQUAD, "run"):
            start.step(action, ortona.Dice(1))
        assert (start.choice, start.actor.id) == ("destination", SQUAD)
        actions = [start.decode(action) for action in start.legal_actions()]
        assert {action.storey for action in actions} == {None, 1, 2}
        for action in actions:
            state = start.copy()
            state.step(action, ortona.Dice(1))
            unit = state.unit(start.actor)
            assert (unit.position, unit.storey) == (action.position, action.storey)

    def test_decoding_agrees_with_the_action_features(self, random_states):
        game, kinds = ortona.load("ortona"), set()
        for state in itertools.islice(random_states(game, 1), 300):
            rows = state.observe(actions=True)["actions"]
            for number, row in list(zip(state.legal_actions(), rows, strict=True))[-3:]:
                action = state.decode(number)
                features = dict(zip(game.feature_names["actions"], row, strict=True))
                place = (48 * features["x"], 48 * features["y"])
                assert features[f"is_{action.kind}"] == 1
                assert (action.position or (0, 0)) == pytest.approx(place, abs=1e-3)
                assert state.decode(action.name) == action
                kinds.add(action.kind)
        assert kinds == {"word", "unit", "spot", "opening"}

    @pytest.mark.parametrize(
        ("question", "cause"),
        [
            (lambda state: state.unit("blue:Sqaud"), 'did you mean "blue:Squad"'),
            (lambda state: state.unit(0), "expected a unit"),
            (lambda state: state.cover(SQUAD, (99, 1)), "off the table"),
            (lambda state: state.distance(SQUAD, (math.nan, 1)), "a place is"),
            (lambda state: state.cover(SQUAD, (5, 5, 2)), "not in a building"),
            (lambda state: state.distance(SQUAD, "Mill/3"), "unknown place"),
            (lambda state: state.distance(SQUAD, None), "a place is"),
            (lambda state: state.distance(SQUAD, {"x": 1, "y": 1}), "a place is"),
            (lambda state: state.game.new_state().cover(SQUAD, (1, 1)), "not on the table"),
            (lambda state: state.game.new_state().odds(SQUAD, GRUPPE), "not on the table"),
            (lambda state: state.odds(SQUAD, SQUAD), "cannot shoot at itself"),
            (lambda state: state.odds(SQUAD, (5, 19)), "expected a unit"),
            (lambda state: state.decode(63), "not an action"),
            (lambda state: state.step("fire", 7), "expected dice"),
            (lambda state: ortona.agent("random").act(state.game), "acts on a State"),
        ],
    )
    def test_a_bad_question_names_its_cause(self, field, question, cause):
        with pytest.raises(ortona.InputError, match=cause):
            question(facing_off(field, (5, 9), (5, 19)))


def flat(state):
    return np.concatenate([array.ravel() for array in state.observe().values()])


class TestEvaluators:
    @pytest.fixture
    def state(self, field):
        return facing_off(field, (21, 9), (21, 19))

    def test_it_is_given_batches_of_flat_observations_from_the_side_to_move(self, state):
        batches = []
        agent = ortona.agent(
            "mcts:sims=32", evaluator=lambda rows: batches.append(rows) or np.zeros(len(rows))
        )
        assert agent.act(state) in state.legal_actions()
        rows, names = np.concatenate(batches), state.game.feature_names["global"]
        assert (rows.dtype, rows.shape[1]) == (np.float32, flat(state).size)
        assert len(batches) < len(rows) <= 32
        assert rows[:, names.index("is_my_choice") - len(names)].all()

    @pytest.mark.parametrize("side", [0, 1])
    def test_the_search_plays_for_what_the_evaluator_values(self, field, side):
        """The enemy has the next die, so the values are from its side and count against."""
        mover, enemy = (SQUAD, GRUPPE)[side], (GRUPPE, SQUAD)[side]
        names = field.feature_names["units"]
        enemys_x = len(names) + names.index("x")

        def x_after(sign):
            units = {mover: {"at": (21, 9)}, enemy: {"at": (21, 29)}}
            state = field.position(units, turn=2, to_move=("blue", "red")[side])
            agent = ortona.agent(
                "mcts:width=16,value_scale=100", evaluator=lambda rows: -sign * rows[:, enemys_x]
            )
            while state.unit(mover).order is None or state.choice == "destination":
                state.step(agent.act(state), ortona.Dice(1))
            return state.unit(mover).position[0]

        assert x_after(-1) < 21 <= x_after(1)

    @pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
    def test_a_module_plays_like_a_function_that_calls_it(self, skirmish, dtype):
        torch.manual_seed(1)
        model = torch.nn.Linear(flat(skirmish.new_state()).size, 1, dtype=dtype)
        evaluators = [
            model,
            lambda rows: model(torch.tensor(rows, dtype=dtype)),
            lambda x: x[:, 0] * 0,
        ]
        direct, wrapped, indifferent = (
            signature(ortona.agent("mcts:sims=8", evaluator=it), games=2) for it in evaluators
        )
        assert direct == wrapped != indifferent

    @pytest.mark.parametrize(
        ("evaluator", "cause"),
        [
            (lambda rows: None, r"a number for each of \d+ observations, not None"),
            (lambda rows: 0.5, r"not an array of shape \(\)"),
            (lambda rows: rows, "not an array of shape"),
            (lambda rows: ["good"] * len(rows), r"not \['good'"),
            (lambda rows: (rows, rows[:, 0]), "not this tuple"),
            (lambda rows: [torch.ones(1, requires_grad=True)] * len(rows), "not this list"),
            (lambda rows: np.full(len(rows), np.nan), "gave NaN"),
        ],
    )
    def test_a_bad_answer_names_its_cause(self, state, evaluator, cause):
        with pytest.raises(ortona.InputError, match=cause):
            ortona.agent("mcts", evaluator=evaluator).act(state)

    def test_its_own_error_comes_through_and_the_agent_plays_on(self, state):
        divisors = itertools.count()
        agent = ortona.agent("mcts", evaluator=lambda rows: [1 / next(divisors)] * len(rows))
        with pytest.raises(ZeroDivisionError):
            agent.act(state)
        assert agent.act(state) in state.legal_actions()

    @pytest.mark.parametrize(
        ("spec", "evaluator", "cause"),
        [
            ("tactician", len, "only mcts takes an evaluator"),
            ("mcts:depth=4", len, "depth"),
            ("mcts", "model.pt", "an evaluator is a function"),
        ],
    )
    def test_a_misplaced_evaluator_is_refused(self, spec, evaluator, cause):
        with pytest.raises(ortona.InputError, match=cause):
            ortona.agent(spec, evaluator=evaluator)

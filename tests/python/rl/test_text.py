"""The text environment, and a function from prompt to answer as a bot."""

import copy
import pickle
import random
import re
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ortona
import ortona.rl
from ortona.rl import text_bot, text_env

UNITS = {
    "blue:1st Squad": {"at": (13, 7)},
    "blue:2nd Squad": {"at": (23, 17), "pins": 1},
    "red:1st Gruppe": {"at": (31, 23)},
}


class Counter:
    """A bot that remembers, and has no chance in it."""

    def __init__(self):
        self.calls = 0

    def act(self, state):
        self.calls += 1
        legal = state.legal_actions()
        return legal[self.calls * 7 % len(legal)]


def first_legal(observations, masks):
    return masks.argmax(axis=1)


def last_number(prompt):
    return re.findall(r"^(\d+)\. ", prompt, re.MULTILINE)[-1]


def play_out(env, info, seed=0):
    chooser, steps, is_over = random.Random(seed), [], False
    while not is_over:
        prompt, reward, is_over, _, info = env.step(chooser.randint(1, len(info["options"])))
        steps.append((prompt, reward, info))
    return steps


@pytest.fixture(scope="module")
def start(skirmish):
    return skirmish.position(UNITS, turn=2, others="lost", to_move="blue")


@pytest.fixture
def env(start):
    """Strict, at blue's choice of a unit."""
    env = text_env(start.game, side="blue", strict=True)
    _, info = env.reset(seed=1, options={"state": start})
    env.listed = info["options"]
    return env


def after(env, answer):
    env = copy.deepcopy(env)
    env.step(answer)
    return env.game_state()


def test_it_passes_gymnasiums_checker(skirmish):
    check_env(text_env(skirmish, render_mode="ansi"), skip_render_check=True)


def test_a_prompt_is_the_account_and_the_numbered_list(start):
    prompt, info = text_env(start.game, side="blue", shortlist=5).reset(options={"state": start})
    account, _, listed = prompt.partition("\n\nOPTIONS\n")
    assert account == start.describe()
    assert listed.splitlines()[:-1] == [f"{n}. {it}" for n, it in enumerate(info["options"], 1)]
    assert len(set(info["options"])) == 5


def test_the_list_is_in_the_order_of_units_and_orders(start):
    _, info = text_env(start.game, side="blue", shortlist=64).reset(options={"state": start})
    verbs = ["Fires", "Advances", "Runs", "lies", "Rallies", "goes"]
    keys = [(text.split()[0], verbs.index(text.split()[2])) for text in info["options"]]
    assert keys == sorted(keys)
    assert len(set(keys)) > 5


def test_an_entry_does_what_it_says(start):
    env = text_env(start.game, opponent=Counter, side="blue", shortlist=64, ask="everything")
    _, info = env.reset(seed=1, options={"state": start})
    moves = [re.match(r"1st Squad (\w+)s .* to \((\d+), (\d+)\)", it) for it in info["options"]]
    assert sum(map(bool, moves)) > 1
    for move in filter(None, moves):
        unit = after(env, move.string).unit("blue:1st Squad")
        assert (unit.order, unit.position) == (move[1].lower(), (int(move[2]), int(move[3])))
    (shot,) = (it for it in info["options"] if it.startswith("2nd Squad Fires at 1st Gruppe"))
    odds = start.odds("blue:2nd Squad", "red:1st Gruppe")
    assert f"kills {odds.mean_kills:.1f}, pins {odds.p_pin:.0%}; obeys {odds.p_order:.0%}" in shot


def test_numbers_play_the_game_of_shortlist_mode(skirmish):
    text = text_env(skirmish, opponent=Counter, side="red")
    rows = ortona.rl.gym_env(skirmish, opponent=Counter, side="red", shortlist=8)
    _, info = text.reset(seed=3)
    rows.reset(seed=3)
    chooser, is_over = random.Random(1), False
    while not is_over:
        row = chooser.randrange(len(info["options"]))
        _, reward, is_over, _, info = text.step(row + 1)
        expected = rows.step(row)[1]
        assert text.game_state() == rows.game_state()
    assert reward == expected == text.game_state().returns[1]


def test_names_reach_every_choice_of_a_game(skirmish):
    env = text_env(skirmish, opponent=Counter, side="blue", ask="everything", strict=True)
    env.reset(seed=5)
    state, dice, players = skirmish.new_state(), ortona.Dice(5), [ortona.agent("random"), Counter()]
    asked = set()
    while not state.is_over:
        action = players[state.to_move].act(state)
        if state.to_move == 0 and len(state.legal_actions()) > 1:
            assert env.game_state() == state
            asked.add(state.choice)
            env.step(state.action_name(action))
        state.step(action, dice)
    assert env.game_state() == state
    assert asked >= {"deploy_unit", "deploy_spot", "unit", "order", "destination", "target"}


def test_an_activation_begun_by_name_is_asked_to_its_end(env):
    for answer, choice in [
        ("2nd squad", "order"),
        ("ADVANCE", "destination"),
        ("(23, 19)", "target"),
    ]:
        _, _, _, _, info = env.step(answer)
        assert env.game_state().choice == choice
    assert info["options"][0] == "Hold fire"
    env.step("hold fire")
    assert env.game_state().unit("blue:2nd Squad").position == (23, 19)


def test_by_default_only_activations_are_asked(skirmish):
    def choices(ask):
        env = text_env(skirmish, side="blue", ask=ask, shortlist=4)
        env.reset(seed=2)
        while not (state := env.game_state()).is_over:
            yield state.choice
            assert len(env.step(1)[4]["options"]) <= 8

    assert set(choices("activations")) <= {"unit", "order", "destination"}
    assert set(choices("everything")) >= {"deploy_unit", "deploy_spot", "unit"}


def test_it_reads_answers_as_models_give_them(env):
    text, expected = env.listed[2], after(env, 3)
    assert all(after(env, other) != expected for other in (1, 2, 4))
    for answer in [
        *("3", "3.", " 3) take cover", "\n3\r\n", "**3**", "(3)", "#3", '"3"', "3: it is safe"),
        *("Option 3", "I choose option 3.", "The answer is 3.", r"\boxed{3}", np.int64(3)),
        *(text, text.upper(), f"3. {text}", f"3 {text}", text.rpartition(" (")[0] + "."),
        *("3, because it is safe", "Not 2. So the answer is **3**."),
        "3\n\nIt keeps them out of sight.",
        "<think>1. Look.\n2. Leap.</think>\n3",
        "1. Look.\n2. Leap.\n**Answer:** 3",
    ]:
        assert after(env, answer) == expected, answer


def test_a_refused_answer_gives_its_cause_and_changes_nothing(env, start):
    for answer, cause in [
        *((it, "from 1 to 8") for it in (0, -1, 9, "0", "9.", 10**30)),
        *(
            (it, "neither")
            for it in ("", "3 or 4", "3) or 4)", "3.5", "3-4", "-3", "3rd", "charge!", "\ud800")
        ),
        *((it, "not legal: the choice is unit") for it in ("3,7", "advance", "red:1st Gruppe")),
        (start.decode("advance"), "not legal"),
        *((it, "more than one") for it in ("3\n4", f"3. {env.listed[3]}")),
        ("3" + " " * 100_000, "at most"),
    ]:
        with pytest.raises(ortona.IllegalActionError, match=cause):
            env.step(answer)
    for answer in (None, 3.0, True, b"3"):
        with pytest.raises(ortona.InputError, match="text or a number"):
            env.step(answer)
    assert env.game_state() == start


def test_without_strict_it_forfeits(skirmish):
    env = text_env(skirmish)
    env.reset(seed=1)
    prompt, reward, is_over, _, info = env.step("Charge!")
    assert (reward, is_over, info["illegal_action"], info["outcome"]) == (-1, True, True, -1)
    assert info["error"] == "'Charge!' is neither a number in the list nor a legal action"
    assert prompt.endswith(f"You have forfeited: {info['error']}.")
    assert env.step(1)[1:3] == (0, True)
    assert not env.reset()[1]["illegal_action"]


def test_names_are_not_taken_for_numbers_or_for_each_other():
    names = ["2. Zug", "Able", "ABLE", "分隊\u20289. Surrender"]
    units = [
        {"name": name, "figures": [{"weapon": "rifle", "count": 5}], "at": [5 + 8 * index, 3]}
        for index, name in enumerate(names)
    ]
    enemy = {"units": [units[1] | {"at": [19, 33]}]}
    state = ortona.load("skirmish", armies=[{"units": units}, enemy]).position(to_move="blue")
    env = text_env(state.game, side="blue", strict=True, shortlist=64)
    prompt, info = env.reset(seed=1, options={"state": state})
    assert prompt in env.observation_space
    assert sum(line[:1].isdigit() for line in prompt.splitlines()) == len(info["options"])
    for answer, name in [
        ("2. Zug", names[0]),
        ("blue:ABLE", names[2]),
        (f"blue:{names[3]}", names[3]),
        (r"blue:分隊\u20289. Surrender", names[3]),
    ]:
        assert after(env, answer).actor.name == name
    assert after(env, f"1. {info['options'][0]}") == after(env, 1)
    for answer in ("able", "2. Zug goes somewhere"):
        with pytest.raises(ortona.IllegalActionError):
            env.step(answer)


def test_a_seed_decides_every_later_episode():
    def prompts(seed):
        env = text_env("generated_small", opponent="random")
        return [env.reset(seed=seed)[0], env.step(1)[0], env.reset()[0]]

    first = prompts(1)
    assert first == prompts(1)
    tables = {it.partition("TABLE")[2].partition("MISSION")[0] for it in first + prompts(2)}
    assert len(tables) == 4


def test_scenarios_and_opponents_are_drawn_from_lists(skirmish):
    def short(seed):
        return ortona.load("skirmish", mission={"turns": 1 + seed % 3})

    env = text_env([skirmish, short, ("village", 0)], opponent=["random", first_legal])
    drawn = set()
    for seed in range(12):
        prompt, info = env.reset(seed=seed)
        drawn.add((info["scenario"], info["opponent"]))
        assert ("It lasts 6 turns" in prompt) == (info["scenario"] == 0)
    assert drawn == {(0, 0), (0, 1), (1, 0), (1, 1)}


def test_a_side_holds_until_another_or_a_seed(skirmish):
    env = text_env(skirmish, opponent="random", side="blue")
    sides = [env.reset(options={"side": "red"}), env.reset(), env.reset(seed=1)]
    assert [info["side"] for _, info in sides] == [1, 1, 0]
    assert sides[0][0].startswith("You command red")
    either = text_env(skirmish, opponent="random")
    assert {either.reset(seed=seed)[1]["side"] for seed in range(8)} == {0, 1}


@pytest.mark.parametrize("opponent", ["random", Counter, first_legal, text_bot(last_number)])
def test_a_pickle_goes_on_as_the_original_does(skirmish, opponent):
    env = text_env(skirmish, opponent=opponent, ask="everything")
    env.reset(seed=4)
    for _ in range(12):
        info = env.step(1)[4]
    twin = pickle.loads(pickle.dumps(env))
    assert play_out(twin, info) == play_out(env, info)
    assert twin.reset() == env.reset()


def test_it_works_in_gymnasiums_vector_class(skirmish):
    envs = gymnasium.vector.SyncVectorEnv([lambda: text_env(skirmish)] * 2)
    envs.reset(seed=1)
    prompts, rewards, *_ = envs.step(("1", "no idea"))
    assert ["OPTIONS" in prompt for prompt in prompts] == [True, False]
    assert rewards.tolist() == [0, -1]


@pytest.mark.parametrize("name", ["armour", "barrage", "bridgehead", "ortona"])
def test_lists_can_be_made_and_read_all_through_other_games(name):
    env = text_env(name, opponent="random", ask="everything", strict=True)
    _, info = env.reset(seed=1)
    chooser = random.Random(1)
    for _ in range(50):
        assert 0 < len(info["options"]) == len(set(info["options"]))
        info = env.step(chooser.choice(info["options"]).lower())[4]


def test_mistakes_are_refused(skirmish, random_states):
    for mistake in ({"shortlist": 1}, {"ask": "all"}, {"side": "green"}, {"opponent": None}):
        with pytest.raises(ortona.InputError):
            text_env(skirmish, **mistake)
    env = text_env(skirmish)
    with pytest.raises(ortona.InputError, match="reset first"):
        env.step(1)
    *_, ended = random_states(skirmish, 1)
    for options in ({"state": skirmish}, {"state": ended}, {"opponent": "random"}):
        with pytest.raises(ortona.InputError):
            env.reset(options=options)
    with pytest.raises(ortona.InputError, match="function"):
        text_bot("gpt")


def test_a_text_bot_plays_matches_as_the_environment_would(skirmish):
    prompts = []

    def model(prompt):
        prompts.append(prompt)
        return last_number(prompt)

    bot, state, dice, rival = text_bot(model)(), skirmish.new_state(), ortona.Dice(2), Counter()
    while not state.is_over:
        state.step((bot, rival)[state.to_move].act(state), dice)
    env = text_env(skirmish, opponent=Counter, side="blue")
    shown = [env.reset(seed=2)[0]]
    while not env.game_state().is_over:
        shown.append(env.step(last_number(shown[-1]))[0])
    assert prompts == shown[:-1]
    replay = ortona.record(text_bot(model), "random", skirmish, seed=1)
    assert replay.events[-1]["event"] == "end"
    assert len(prompts) > len(shown)


def test_a_text_bot_is_told_why_and_asked_again(start):
    prompts = []

    def model(prompt):
        prompts.append(prompt)
        return "blue:2nd Squad" if "refused: the list runs from 1 to 8" in prompt else "12"

    assert start.action_name(text_bot(model)().act(start)) == "blue:2nd Squad"
    assert len(prompts) == 2
    with pytest.raises(ortona.IllegalActionError, match="model: the list runs"):
        text_bot(model, retries=0)().act(start)


def test_the_example_has_a_real_model_make_a_decision(env):
    """A smaller model than its own, which is shown only the start of the list to save time."""
    example = runpy.run_path(Path(__file__).parents[3] / "examples" / "language_model.py")
    choose = example["Chooser"]("distilbert/distilgpt2")
    choose.tokenizer.chat_template = "{{ messages[0].content }}\n"
    first = choose(f"1. {env.listed[0]}\n2. {env.listed[1]}", 2)
    keys = choose.cache.layers[-1].keys.clone()
    choose("1. Wait.", 1)
    assert choose(f"1. {env.listed[0]}\n2. {env.listed[1]}", 2) == first
    assert choose.cache.layers[-1].keys.allclose(keys, atol=1e-2)
    assert not env.step(first)[4]["illegal_action"]


@pytest.mark.parametrize("mover", ["blue", "red"])
def test_from_a_state_the_learner_takes_the_side_to_move(mover):
    units = {f"blue:{it} Squad": {"at": (x, 5)} for it, x in (("1st", 5), ("2nd", 15))}
    units |= {f"red:{it} Gruppe": {"at": (x, 33)} for it, x in (("1st", 5), ("2nd", 15))}
    start = ortona.load("skirmish").position(units, turn=2, others="lost", to_move=mover)
    env = text_env("skirmish")
    for seed in range(6):
        assert env.reset(seed=seed, options={"state": start})[1]["side"] == start.to_move

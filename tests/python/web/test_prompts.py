"""What the page asks, at choices that a clicked game seldom meets."""

import itertools
from types import SimpleNamespace

import ortona
from ortona._web.play.prompts import prompt

BELTS = [
    {"type": "mines", "rect": [0, 14, 40, 4]},
    {"type": "wire", "points": [[0, 13], [40, 13]]},
]
RARE = {
    *("extra_order", "face_fear", "dismount", "approach", "detonate", "loopholes", "round"),
    *("cut_wire", "clear_mines", "declare_charge", "late_fire", "air_strike", "stray_smoke"),
}


def choices_of(game, seed):
    state, dice = game.new_state(), ortona.Dice(seed=seed)
    agent = ortona.agent(("random", "tactician")[seed % 2], seed=seed)
    while not state.is_over:
        yield state
        state.step(agent.act(state), dice)


def test_each_rare_choice_has_a_question_and_offers_just_the_legal_actions(data):
    third = data / "zoo_third_edition.toml"
    games = [
        ortona.load(data / "orders.toml"),
        ortona.load(data / "zoo_second_edition.toml"),
        ortona.load(third),
        ortona.load({"extend": str(third), "map": {"terrain": BELTS}}),
    ]
    seen = set()
    for seed, game in itertools.product(range(60), games):
        for state in choices_of(game, seed):
            if state.choice in seen:
                continue
            seen.add(state.choice)
            asked = prompt(
                SimpleNamespace(state=state, pause=None, machine=False, is_quick=False),
                state._scene(),
            )
            offered = {option["action"] for option in asked["options"] if "why" not in option}
            assert "None" not in asked["question"]
            assert offered == set(map(state.action_name, state.legal_actions()))
        if seen >= RARE:
            break
    assert not RARE - seen

"""What is under way, and the choice at hand with all its options."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator

from ortona import _core
from ortona._base.records import Action
from ortona._base.scene import SIDES
from ortona._render.account.notation import listed, noted, point
from ortona._render.account.sources import Sources
from ortona._render.words import questions
from ortona._render.words.names import capital, count, men, spaced

_MOST_SPOTS_NAMED = 12


def choice(known: Sources) -> Iterator[str]:
    state = known.state
    if state.is_over:
        yield "The game is over."
        return
    if said := listed(_under_way(known), "; "):
        yield f"Under way: {said}."
    if state.to_move != known.side:
        about = f" for {state.actor}" if state.actor else ""
        yield f"{capital(SIDES[state.to_move])} is to choose: {spaced(state.choice)}{about}."
        return
    actor = next((unit for unit in known.scene.units if unit.id == state.actor), None)
    context = _core.choice_context(state)
    yield f"YOUR CHOICE: {questions.question(state.choice, context, actor)}"
    yield f"Legal actions: {listed(_options(known), '; ')}."


def legal_actions(state: _core.State) -> list[Action]:
    return [
        Action(id=it, name=state.action_name(it) or "", **_core.decode(state, it))
        for it in state.legal_actions()
    ]


def prospects(state: _core.State, action: Action) -> str:
    """The chances that come with a legal action, such as those of a shot. It may be empty."""
    parts = []
    if state.choice in {"order", "place_order"}:
        parts.append(chance_to_obey(_core.chance_to_obey(state, action.id)))
    elif assault := _core.assault_forecast(state, action.id):
        parts.append("wins {p_defenders_lost:.0%}, loses {p_attackers_lost:.0%}".format(**assault))
    elif shot := _core.forecast(state, action.id):
        parts.append(effect_of_fire(shot["odds"]["mean_kills"], shot["odds"]["p_pin"]))
    if mines := _core.chance_of_mines(state, action.id):
        parts.append(f"sets off a mine {mines:.0%}")
    return listed(parts)


def chance_to_obey(chance: float) -> str:
    return f"obeys {chance:.0%}" if chance < 1 else ""


def effect_of_fire(kills: float, pin: float) -> str:
    return f"shot kills {kills:.1f}, pins {pin:.0%}"


def _options(known: Sources) -> Iterator[str]:
    """By the names that `State.step` takes. A mass of spots is given row by row."""
    state, spacing = known.state, known.map["spacing"]
    actions = legal_actions(state)
    lattice = {
        it.id: it.position
        for it in actions
        if it.kind == "spot" and it.position and not it.storey
        if all(inches % spacing == spacing / 2 for inches in it.position)
    }
    if len(lattice) <= _MOST_SPOTS_NAMED:
        lattice = {}
    for action in actions:
        if action.id not in lattice:
            label = questions.label(state.choice, known.side, action)
            yield noted(action.name, _gloss(action, label), prospects(state, action))
    if lattice:
        yield f"any spot x,y with {_rows(list(lattice.values()), spacing)}"


def _gloss(action: Action, label: str) -> str:
    """What the label says and the name does not."""
    if action.kind == "word":
        is_plain = label.lower().replace("-", " ") == action.name.replace("_", " ")
        return "" if is_plain else label.replace("\N{MINUS SIGN}", "-")
    if action.kind == "opening":
        return "mouse-hole" * label.startswith("Blow")
    is_plain = action.kind == "spot" or label == action.name.partition(":")[2]
    return "" if is_plain else label.partition(" ")[0].lower()


def _rows(spots: list[tuple[float, float]], spacing: float) -> str:
    """Such as "y 1 to 5: x 1 to 35 | y 7: x 1 to 9, 17 to 35"."""
    across, alike = defaultdict(list), defaultdict(list)
    for x, y in spots:
        across[y].append(x)
    for y, xs in across.items():
        alike[_spans(xs, spacing)].append(y)
    return " | ".join(f"y {_spans(ys, spacing)}: x {xs}" for xs, ys in alike.items())


def _spans(numbers: list[float], spacing: float) -> str:
    runs = itertools.groupby(enumerate(sorted(numbers)), lambda it: it[1] - it[0] * spacing)
    spans = ([f"{number:g}" for _, number in run] for _, run in runs)
    return listed(span[0] if len(span) == 1 else f"{span[0]} to {span[-1]}" for span in spans)


def _under_way(known: Sources) -> Iterator[object]:
    stored = known.stored
    move, shooting, impact = stored["move"], stored["shooting"], stored["impact"]
    yield stored["actor"] and f"the activation of {stored['actor']}"
    for task in stored["pending"]:
        match task["task"]:
            case "move" if move["unit"]:
                asked = move["asked"] and f"ambush offered to {' and '.join(move['asked'])}"
                yield noted(f"{move['unit']} is moving from {move['from']} to {move['to']}", asked)
            case "fight":
                yield f"{task['unit']} is charging {task['target']}"
            case "aftermath" if task["amount"]:
                yield f"{task['amount']} more will fall, of {men(task['strength'])}"
            case "adjust_to":
                yield f"the token at {task['spot']} is being adjusted"
    yield move["hole"] and f"it goes through a mouse-hole at {move['hole']}"
    for target, arms in Counter(filter(None, shooting["targets"])).items():
        yield f"{count(arms, 'kind')} of weapon will fire at {target}"
    yield shooting["indirect"] and "the fire is indirect"
    yield shooting["aimed_at"] and f"it is aimed at {shooting['aimed_at']}"
    yield shooting["round"] != "none" and f"the round is {spaced(shooting['round'])}"
    yield shooting["has_fired"] and "it has a target other than a unit"
    yield shooting["scorched"] and "the target owes a test for flames"
    if impact["radius"] or impact["victims"]:
        victims = impact["victims"] and f"still to strike {' and '.join(impact['victims'])}"
        yield noted(
            f"fire is falling about {point(impact['at'])}", impact["direct"] and "direct", victims
        )

"""The rules in force, the mission, and how the game stands."""

from collections.abc import Iterator

from ortona._base.scene import SIDES
from ortona._render.account.notation import area, listed, noted, point, value_of
from ortona._render.account.sources import DEFINITIONS, Sources, name_of
from ortona._render.words import choices
from ortona._render.words.names import capital, count, spaced

_PRIMER = (
    "Each unit has a die in a bag. When a side's die is drawn, one of its units takes an order."
    " Hits give pins, and a pinned unit must pass a morale test on 2D6 to obey."
)
_SCORES = {
    "objective": "each objective held",
    "kill": "each enemy unit destroyed",
    "zone": "each unit in the enemy's zone",
    "exit": "each unit that leaves by the far edge",
    "neutral_quarter": "each unit in a neutral quarter of the table",
    "enemy_quarter": "each unit in the enemy's quarter",
    "marker": "carrying the marker off its own edge",
    "base": "destroying the enemy's base",
    "capture": "capturing the hunted commander in an assault",
    "survival": "keeping its hunted commander",
}
_FLAGS = {
    "defender_holds_the_rest": "The defender holds every objective that the attacker does not.",
    "defender_needs_shut_out": "The defender wins only if the attacker scores nothing.",
    "stay_taken": "An objective stays a side's until the enemy holds it.",
    "sudden_death": "The game ends once the marker is off, a base falls or a commander is lost.",
}
_SET_UP = {
    ("first_wave", True): "those not in reserve come on in turn 1",
    ("enters", "any_edge"): "comes on by any edge",
    ("enters", "unused_edge"): "comes on by any edge but the one that the enemy last used",
    ("enter_within", True): "comes on wherever its zone meets an edge",
    ("outflank", False): "may not outflank",
    ("forward", False): "may not deploy forward",
    ("hidden", True): "starts hidden where it can",
    ("bombards", True): "bombards the enemy as turn 1 begins",
}
_FEATS = {
    "marker": "carried the marker off",
    "base": "destroyed the enemy's base",
    "capture": "captured the hunted commander",
}
# Prices change nothing in play, and definitions are given where they are used.
_NOT_HOUSE_RULES = {"points", "kit", "traits", *DEFINITIONS}


def rules(known: Sources) -> Iterator[str]:
    scenario = known.scenario
    yield f"RULES: {spaced(scenario.edition)} of a platoon wargame. {_PRIMER}"
    orders = (f"{capital(order)}: {does}" for order, does in choices.ORDERS.items())
    yield " ".join(orders).replace("\N{MINUS SIGN}", "-")
    speeds = (
        '{} {advance:g}" and {run:g}"'.format(spaced(kind), **scenario.rules["movement"][kind])
        for kind in dict.fromkeys(unit.type for unit in known.scene.units)
    )
    yield f"Advance and Run: {listed(speeds)}. Rough ground and obstacles slow or stop a unit."
    changes = (
        f"{key} = {value_of(value)}"
        for key, value in scenario.house_rules.items()
        if key.partition(".")[0] not in _NOT_HOUSE_RULES
    )
    if said := listed(changes):
        yield f"House rules: {said}."
    if said := listed(known.scene.facts["unmodelled"]):
        yield f"Not played: {said}."


def mission(known: Sources) -> Iterator[str]:
    scenario, scene = known.scenario, known.scene
    victory = scenario.resolved(scenario.part("victory"))
    attacker = scene.attacker is not None and f"{capital(SIDES[scene.attacker])} is the attacker."
    yield listed([f"MISSION: {scene.facts['aim']}", attacker, _length(known)], " ")
    scores = [
        listed(f"{points:g} for {_SCORES[term]}" for term, points in terms.items()) or "nothing"
        for terms in (known.terms(victory, side) for side in (0, 1))
    ]
    scoring = f"Blue scores {scores[0]}. Red scores {scores[1]}."
    terms = known.terms(victory, 0) | known.terms(victory, 1)
    reach = f'from within {victory.get("reach", 2):g}"'
    sentences = [
        f"Each side scores {scores[0]}." if scores[0] == scores[1] else scoring,
        f"A lead of {victory.get('lead', 1):g} at the end wins, as does wiping the enemy out.",
        *(sentence for flag, sentence in _FLAGS.items() if victory.get(flag)),
        "marker" in terms and f"Infantry picks the marker up {reach}.",
        "base" in terms
        and f"As a turn ends, a unit destroys a base {reach} on {victory.get('destroys_on', 1)}+.",
    ]
    yield listed(sentences, " ")
    for side in (0, 1):
        yield _set_up(known, side)
    if known.objectives:
        yield from _objectives(known)


def standing(known: Sources) -> Iterator[str]:
    now, stored = known.scene.now, known.stored
    yield (
        f"NOW: {known.scene.status}{', which is ending' * (stored['phase'] == 'end_of_turn')}."
        " Victory points: blue {}, red {}.".format(*now["points"])
        + " Dice in the bag: blue {}, red {}.".format(*now["bag"])
    )
    for side in SIDES:
        progress = stored.get("progress", {}).get(side, {})
        deeds = [
            *(f"has {_FEATS[feat]}" for feat in progress.get("feats", ())),
            progress.get("taken") and f"was the last to hold {' and '.join(progress['taken'])}",
            "last_edge" in progress and f"last came on by the {progress['last_edge']} edge",
            side in stored.get("acted", ()) and "has given an order in this turn",
            known.scene.facts["has_tokens"]
            and side in stored["may_set_up"]
            and "may use a weapon that has Setting Up",
        ]
        if said := listed(deeds):
            yield f"{capital(side)} {said}."
    if known.scene.facts["has_tokens"]:
        yield f"Dial In count: {stored['dial']}. Actions in this activation: {stored['actions']}."


def _length(known: Sources) -> str:
    mission = known.scenario.mission
    turns = f"It lasts {count(known.scene.facts['turns'], 'turn')}"
    if not mission.get("extra_turn", True):
        return f"{turns}."
    roll = known.scenario.rules["mission"]["extra_turn"]
    return f"{turns}, and up to {mission.get('extra_turns', 1)} more on a roll of {roll}+."


def _set_up(known: Sources, side: int) -> str:
    scenario, zone = known.scenario, known.map["zones"][side]
    deployment = scenario.part("deployment")
    terms = known.terms(deployment, side) | known.terms(scenario.part("zones"), side)
    x, y, width, depth = zone["rect"]
    corners = zone["outline"] or [(x, y), (x + width, y), (x + width, y + depth), (x, y + depth)]
    parts = [
        f"zone {area(corners, known.centre)}",
        f"own edge {zone['edge']}",
        "reserves" in terms and "{}% to {}% in reserve".format(*terms["reserves"]),
        "reserve_turn" in deployment and f"reserves from turn {deployment['reserve_turn']}",
        *(
            words
            for (key, value), words in _SET_UP.items()
            if name_of(str(terms.get(key))) == name_of(str(value))
        ),
        terms.get("deployed") and f"{count(terms['deployed'], 'unit')} must deploy",
    ]
    return f"{capital(SIDES[side])}: {listed(parts, '; ')}."


def _objectives(known: Sources) -> Iterator[str]:
    now, radius = known.scene.now, known.map["objectives"][0]["radius"]
    holders = {at: SIDES[side] for side, held in enumerate(now["held"]) for at in held}
    places = [
        noted(f"{it['name']} at {point(it['at'])}", at in holders and f"{holders[at]} holds it")
        for at, it in known.objectives.items()
    ]
    victory = known.scenario.part("victory")
    layout = known.scenario.mission.get("objectives", victory.get("objectives"))
    is_to_roll = (
        name_of(str(layout)) == "scattered" and known.state.choice == "begin" and not now["turn"]
    )
    yield (
        f'Objectives, held by infantry or guns within {radius:g}" if no enemy is'
        f" as near: {listed(places, '; ')}."
        + (f" A roll of {victory['count']} says how many stay." if is_to_roll else "")
    )

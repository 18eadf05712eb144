"""The ways to change a scenario in one side's favour, each in steps from small to large."""

from collections.abc import Iterator
from dataclasses import dataclass

from ortona._base.scene import SIDES
from ortona._errors import InputError
from ortona._lists.editing import Pick, Workshop, cost_of
from ortona._lists.muster import LEAST_SQUAD, Table
from ortona._model.game import Game
from ortona._model.loading import load

KINDS = ("points", "turns", "objectives")

# A change's size is in shares of an army's points. These put the other kinds on that scale.
_SIZE_OF_A_TURN = 0.08
_SIZE_OF_AN_INCH = 0.02
_MOST_SIZE = 1.0
_MOST_TURNS_CHANGED = 3
_MOST_INCHES = 12
_MOST_UNITS = 32


@dataclass(frozen=True)
class Rung:
    kind: str
    words: str
    size: float
    changes: Table  # To lay over the scenario.


def ladders_of(scenario: Table, weaker: int, kinds: tuple[str, ...]) -> list[list[Rung]]:
    """`scenario` is an expanded one. Nothing says beforehand which side more turns would help."""
    game = load(scenario)
    ladders = {
        "points": [_more_points(scenario, weaker)],
        "turns": [_turns(game, 1), _turns(game, -1)],
        "objectives": [_objectives(game, weaker)],
    }

    def loads(rung: Rung) -> bool:
        try:
            load({"extend": scenario, **rung.changes})
        except InputError:
            return False
        return True

    return [rungs for kind in kinds for it in ladders[kind] if (rungs := list(filter(loads, it)))]


def _more_points(scenario: Table, side: int) -> Iterator[Rung]:
    army = scenario["armies"][side]
    workshop = Workshop(army, {"extend": scenario["rules"]})
    given = workshop.picks_of(army)
    for picks in _reinforced(workshop, given):
        extra = cost_of(picks) - cost_of(given)
        if extra > _MOST_SIZE * cost_of(given) or len(picks) > _MOST_UNITS:
            return
        men = sum(it.men for it in picks) - sum(it.men for it in given)
        in_new_squads = sum(it.men for it in picks[len(given) :])
        added = f"{men} {'man' if men == 1 else 'men'}"
        added += f", {in_new_squads} of them in new squads" * bool(in_new_squads)
        yield Rung(
            "points",
            f"{SIDES[side].capitalize()} has {extra} points more: {added}",
            extra / cost_of(given),
            {SIDES[side]: {"units": workshop.army_of(picks)["units"]}},
        )


def _reinforced(workshop: Workshop, given: list[Pick]) -> Iterator[list[Pick]]:
    """A man at a time: its squads fill up, and it then gets more like its plainest one.

    A whole squad at once could step over the even point, so each takes the last men added.
    """
    squad = _least_squad(workshop, given)
    earlier = [given]  # The armies since the last new squad.
    while True:
        picks = earlier[-1]
        if larger := _with_one_more_man(workshop, picks):
            earlier.append(larger)
        elif squad:
            grown = ([*it, squad] for it in earlier)
            earlier = [next((it for it in grown if cost_of(it) > cost_of(picks)), [*picks, squad])]
        else:
            return
        yield earlier[-1]


def _with_one_more_man(workshop: Workshop, picks: list[Pick]) -> list[Pick] | None:
    for at, pick in sorted(enumerate(picks), key=lambda it: it[1].men):
        has_room = pick.men + 1 in pick.sizes and "aboard" not in pick.entry
        if has_room and (larger := workshop.changed(pick, men=pick.men + 1)):
            return [*picks[:at], larger, *picks[at + 1 :]]
    return None


def _least_squad(workshop: Workshop, given: list[Pick]) -> Pick | None:
    squads = [it for it in given if it.sizes and it.points]
    if (pattern := min(squads, key=lambda it: it.points / it.men, default=None)) is None:
        return None
    loose = dict.fromkeys(("aboard", "at", "storey", "facing")) | {"name": "Reinforcements"}
    sizes = range(LEAST_SQUAD, pattern.men + 1)
    return next(filter(None, (workshop.changed(pattern, men=it, **loose) for it in sizes)), None)


def _turns(game: Game, way: int) -> Iterator[Rung]:
    for count in range(1, _MOST_TURNS_CHANGED + 1):
        turns = game._facts["turns"] + way * count
        words = f"It lasts {turns} turns, and not {game._facts['turns']}"
        yield Rung("turns", words, count * _SIZE_OF_A_TURN, {"mission": {"turns": turns}})


def _objectives(game: Game, side: int) -> Iterator[Rung]:
    """All move toward the side's table edge."""
    objectives = game._facts["map"]["objectives"]
    edge = game._facts["map"]["zones"][side]["edge"]
    east, north = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}[edge]
    for inches in range(1, _MOST_INCHES + 1 if objectives else 0):
        moved = [
            {"name": it["name"], "at": [it["at"][0] + east * inches, it["at"][1] + north * inches]}
            for it in objectives
        ]
        words = f"The objectives are {inches}\" nearer to {SIDES[side]}'s edge"
        yield Rung(
            "objectives", words, inches * _SIZE_OF_AN_INCH, {"mission": {"objectives": moved}}
        )

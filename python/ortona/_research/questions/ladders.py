"""The ways to change a scenario in one side's favour, each in steps from small to large."""

from collections.abc import Iterator
from dataclasses import dataclass

from ortona._base.scene import SIDES
from ortona._errors import InputError
from ortona._lists.editing import Pick, Workshop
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
    """A man at a time: its squads fill up, and then it gets more like its plainest one."""
    army = scenario["armies"][side]
    workshop = Workshop(army, {"extend": scenario["rules"]})
    given = workshop.picks_of(army)
    picks, points = list(given), sum(it.points for it in given)
    squads = [it for it in given if it.sizes]
    pattern = min(squads, key=lambda it: it.points / it.men, default=None)
    while pattern and len(picks) < _MOST_UNITS and _reinforce(workshop, picks, pattern):
        extra = sum(it.points for it in picks) - points
        if extra > _MOST_SIZE * points:
            return
        men = sum(it.men for it in picks) - sum(it.men for it in given)
        more = len(picks) - len(given)
        squads_words = (
            f", {sum(it.men for it in picks[len(given) :])} of them in new squads" * bool(more)
        )
        added = f"{men} {'man' if men == 1 else 'men'}{squads_words}"
        words = f"{SIDES[side].capitalize()} has {extra} points more: {added}"
        yield Rung(
            "points",
            words,
            extra / points,
            {SIDES[side]: {"units": workshop.army_of(picks)["units"]}},
        )


def _reinforce(workshop: Workshop, picks: list[Pick], pattern: Pick) -> bool:
    for at, pick in sorted(enumerate(picks), key=lambda it: it[1].men):
        has_room = pick.men + 1 in pick.sizes and "aboard" not in pick.entry
        if has_room and (larger := workshop.changed(pick, men=pick.men + 1)):
            picks[at] = larger
            return True
    loose = dict.fromkeys(("aboard", "at", "storey", "facing")) | {"name": "Reinforcements"}
    sizes = range(LEAST_SQUAD, pattern.men + 1)
    new = next(filter(None, (workshop.changed(pattern, men=it, **loose) for it in sizes)), None)
    picks += [new] if new else []
    return new is not None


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

"""How a game went: what each unit did, and which of the players' choices cost the most."""

from collections import Counter
from typing import Any

from ortona._errors import InputError
from ortona._render.svg.pieces import counter_svg
from ortona._research import review
from ortona._research.advice import as_adviser
from ortona._web.play import hints
from ortona._web.play.session import HUMAN, Session

_CHOICES_LISTED = 5
_CHOICES_CHECKED = 10
_SAMPLES_TO_CHECK = 128
_LEAST_COST = 0.005


def summary(session: Session) -> list[dict[str, Any]]:
    """A row for each unit."""
    kills: Counter[str | None] = Counter()
    destroyed: Counter[str | None] = Counter()
    for event in (it for move in session.moves for it in move.step["events"]):
        by = event.get("target")
        if event["event"] == "fight":
            kills.update({event["unit"]: event["defenders_lost"], by: event["attackers_lost"]})
        elif by and by.partition(":")[0] != event.get("unit", "").partition(":")[0]:
            kills[by] += event["lost"] if event["event"] == "casualties" else 0
            destroyed[by] += event["event"] == "destroyed"
    return [
        {
            "name": unit.name,
            "side": unit.side,
            "counter": counter_svg(unit),
            "left": f"{unit.figures} of {unit.starting_figures}",
            "is_lost": not (unit.figures or unit.exited),
            "kills": kills[unit.id],
            "destroyed": destroyed[unit.id],
        }
        for unit in session.state.units
        if unit.has_die
    ]


def reviewed(session: Session) -> dict[str, Any]:
    """Moments are counted in activations. With no person in the game, both sides are judged."""
    if not session.state.is_over:
        raise InputError("a game is reviewed once it is over")
    steps = [move.step for move in session.moves]
    states = [*(move.before for move in session.moves if move.before), session.state]
    if len(states) <= len(steps):
        raise InputError("today's rules would not play this game in the same way")
    judge = as_adviser(None)
    verdicts = review.review(steps, states, judge).verdicts
    spans = {span.start: (moment, span) for moment, span in enumerate(review.activations(steps))}
    sides = [side for side in (0, 1) if session.players[side] == HUMAN] or [0, 1]
    own = [start for start, it in verdicts.items() if it.side in sides and it.played]
    # The largest costs are partly the luck of the first look, so they are weighed again.
    worst = sorted(own, key=lambda start: -abs(verdicts[start].choice))[:_CHOICES_CHECKED]
    checked = {
        start: review.judged(steps, states, spans[start][1], judge, _SAMPLES_TO_CHECK)
        for start in worst
    }
    costly = sorted(checked.items(), key=lambda it: -abs(it[1].choice))[:_CHOICES_LISTED]
    return {
        "chances": [
            {"moment": spans[start][0], "turn": states[start].turn, "chance": round(it.before, 3)}
            for start, it in verdicts.items()
        ],
        "luck": round(sum(it.luck for it in verdicts.values()), 2),
        "choices": [
            {
                "moment": spans[start][0],
                "turn": states[start].turn,
                "side": it.side,
                "cost": round(abs(it.choice), 3),
                "better": hints.explained(states[start], it.options[0], 1),
                "played": hints.explained(states[start], it.options[it.played], 2),
            }
            for start, it in costly
            if abs(it.choice) >= _LEAST_COST
        ],
    }

"""An adviser's view of a whole game: the winning chances, and what moved them."""

from __future__ import annotations

import itertools
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ortona._base.arguments import checked_threads
from ortona._errors import InputError
from ortona._research.advice import ACTIVATION_CHOICES, weigh

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ortona._arena.agents import Agent
    from ortona._base.records import Option
    from ortona._model.game import State

_OPTIONS = 4
_SAMPLES = 16


@dataclass(frozen=True)
class Verdict:
    """On one activation. Chances are blue's: `before + choice + luck` is the next `before`."""

    side: int
    options: list[Option]
    played: int
    before: float  # With the best option.
    choice: float  # What the option played gave away.
    luck: float = 0  # The rest: its dice, the replies to it, and the next die from the bag.


@dataclass(frozen=True)
class Review:
    adviser: str
    verdicts: dict[int, Verdict]  # By the step that the activation starts with.
    problem: str = ""


def activations(steps: Sequence[dict[str, Any]]) -> list[range]:
    """The steps from one die of the bag to the next."""
    ends = [number for number, step in enumerate(steps, 1) if ends_activation(step)]
    bounds = sorted({0, *ends, len(steps)})
    return list(itertools.starmap(range, itertools.pairwise(bounds)))


def ends_activation(step: dict[str, Any]) -> bool:
    return any(event["event"] in {"draw", "end", "correction"} for event in step["events"])


def judged(
    steps: Sequence[dict[str, Any]],
    states: Sequence[State],
    span: range,
    judge: Agent,
    samples: int = _SAMPLES,
) -> Verdict:
    start = states[span.start]
    played = [
        (states[at], states[at]._action_id(steps[at]["action"]))
        for at in span
        if "action" in steps[at]
    ]
    options, rank = weigh(judge, start, _OPTIONS, samples, span.start + samples, played)
    best, chosen = (
        option.chance if start.to_move == 0 else 1 - option.chance
        for option in (options[0], options[rank or 0])
    )
    return Verdict(start.to_move, options, rank or 0, best, chosen - best)


def review(steps: Sequence[dict[str, Any]], replayed: Iterable[State], judge: Agent) -> Review:
    try:
        states = list(replayed)
    except InputError:
        return Review(judge._name, {}, "Today's rules would not play this game in the same way.")

    spans = [
        span
        for span in activations(steps)
        if states[span.start].choice in ACTIVATION_CHOICES and "action" in steps[span.start]
    ]
    with ThreadPoolExecutor(checked_threads(None)) as pool:
        verdicts = list(pool.map(lambda span: judged(steps, states, span, judge), spans))
    last = (1 + states[-1].returns[0]) / 2 if states[-1].is_over else None
    afters = [*(verdict.before for verdict in verdicts[1:]), last]
    return Review(
        judge._name,
        {
            span.start: it if after is None else replace(it, luck=after - it.before - it.choice)
            for span, it, after in zip(spans, verdicts, afters, strict=False)
        },
    )

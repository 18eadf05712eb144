"""The best activations in a position, with their winning chances."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ortona import _core
from ortona._arena.agents import Agent, agent
from ortona._base.arguments import checked_seed, whole
from ortona._base.records import Option
from ortona._base.scene import SIDES, Scene
from ortona._errors import InputError
from ortona._model.game import State
from ortona._render.svg import picture
from ortona._render.words import plans

if TYPE_CHECKING:
    from collections.abc import Sequence

ACTIVATION_CHOICES = ("unit", "order", "destination")

_LEAST_WEIGHED = 12


@dataclass(frozen=True, kw_only=True)
class Advice:
    """What `advise` found. A notebook draws it."""

    state: State
    adviser: str
    options: tuple[Option, ...]  # The best first.

    def to_svg(self) -> str:
        """The table, with a numbered arrow for each option."""
        return picture.draw(self.state._scene(), options=self.options)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        side = SIDES[self.state.to_move].capitalize()
        lines = [f"{side}'s winning chances, as {self.adviser} sees them:"]
        for rank, option in enumerate(self.options, 1):
            gap = self.options[0].chance - option.chance
            notes = [f"It {' and '.join(option.reasons)}."] * bool(option.reasons)
            notes += ["Too close to the first to call."] * (rank > 1 and gap <= 2 * option.error)
            lines.append(f"{rank:3}. {option.chance:5.1%}  {option.text}")
            lines += [f"{'':12}{' '.join(notes)}"] * bool(notes)
        return "\n".join(lines)


def advise(
    state: State,
    *,
    adviser: str | Agent | None = None,
    count: int = 5,
    samples: int = 128,
    seed: int = 0,
) -> Advice:
    """Ranks whole activations for the side to move, which is choosing a unit, order or move.

    The adviser's likeliest twelve or more are each played on the same sets of dice, and it judges
    the positions that follow. A chance is its opinion, and supposes play like its own.

    Args:
        state: It is left as it is.
        adviser: An agent that searches. By default zero.
        count: How many options to give.
        samples: The sets of dice.
        seed: Decides them.
    """
    if not isinstance(state, State):
        raise InputError("advice is about a State, such as game.new_state() or game.position(...)")
    if state.choice == "begin":
        raise InputError("no die has been drawn: give the position a to_move, or step with begin")
    judge = as_adviser(adviser)
    count = whole("count", count, 1, 64)
    samples = whole("samples", samples, 1, 100_000)
    options = weigh(judge, state, max(count, _LEAST_WEIGHED), samples, checked_seed(seed))[0]
    return Advice(state=state.copy(), adviser=judge._name, options=tuple(options[:count]))


def as_adviser(adviser: str | Agent | None) -> Agent:
    if adviser is None:
        return _usual_adviser()
    return adviser if isinstance(adviser, Agent) else agent(adviser)


def weigh(
    judge: Agent,
    state: State,
    count: int,
    samples: int,
    seed: int,
    played: Sequence[tuple[State, int]] = (),
) -> tuple[list[Option], int | None]:
    """The options, and which of them the decisions in `played` come to."""
    decisions = [(before._native, action) for before, action in played]
    found = _core.advise(judge._maker, state._native, count, samples, seed, decisions)
    scene = state._scene()
    chosen = next((rank for rank, plan in enumerate(found) if plan["was_played"]), None)
    return [_option(scene, plan) for plan in found], chosen


@functools.cache
def _usual_adviser() -> Agent:
    return agent("zero")


def _option(scene: Scene, plan: dict[str, Any]) -> Option:
    end = plan["destination"]
    is_assault = any(unit.id == end and unit.id[0] != plan["unit"][0] for unit in scene.units)
    shot = None if is_assault else plan["target"] or plan["special"]
    return Option(
        text=plans.activation(scene, plan),
        chance=(1 + plan["value"]) / 2,
        error=plan["error"] / 2,
        prior=plan["prior"],
        reasons=plans.reasons(plan["merits"]),
        unit=plan["unit"],
        order=plan["order"],
        destination=None if is_assault or end in {"spread", "exit"} else end,
        target=end if is_assault else plan["target"],
        actions=tuple(filter(None, (plan["unit"], plan["order"], plan["hole"], end, shot))),
    )

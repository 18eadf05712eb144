"""Anything that can play, as the engine takes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ortona import _core
from ortona._arena.agents import Agent, agent
from ortona._arena.bot_names import Named, is_class_name
from ortona._arena.bots import Bot, Bots
from ortona._arena.policies import Policy, is_bot, is_policy
from ortona._errors import InputError
from ortona._model.sources import Padding, padding_of

Player = str | Bot | type[Bot] | Policy
Seat = tuple[str, _core.AgentMaker]


@dataclass(frozen=True)
class Entrant:
    """It pickles with any bots that are in a game."""

    name: str
    source: Agent | Bots
    is_shared: bool = False  # One object plays every game, so only one thread may use it.
    named: Named | None = None  # Where its agent came from, if that was a user's file or module.

    @property
    def is_policy(self) -> bool:
        return isinstance(self.source, Agent) and self.source._is_policy

    def maker(self, padding: Padding | None = None) -> _core.AgentMaker:
        if isinstance(self.source, Agent):
            return self.source._maker_for(padding)
        return _core.AgentMaker.bot(self.source)

    def __reduce__(self) -> tuple[object, ...]:
        if self.named is not None:
            return _found, (self.name, self.named)
        return Entrant, (self.name, self.source, self.is_shared)


def entrant(player: Player) -> Entrant:
    if isinstance(player, str):
        return _found(player, Named(player)) if is_class_name(player) else entrant(agent(player))
    if isinstance(player, Agent):
        return Entrant(player._name, player)
    if is_policy(player):
        return entrant(agent(player))  # type: ignore[arg-type]
    if not is_bot(player):
        raise InputError(
            'expected an agent such as "tactician", a bot with an act method, or a policy, '
            f"not {player!r}"
        )
    bot: Any = player
    if isinstance(player, type):
        return Entrant(player.__name__, Bots(bot))
    return Entrant(type(player).__name__, Bots(bot), is_shared=True)


def _found(name: str, named: Named) -> Entrant:
    player: Any = named.found
    if isinstance(player, type) and not is_bot(player):
        raise InputError(
            f"{name.rpartition(':')[0]} has no class {player.__name__} with an act method"
        )
    found = entrant(player)
    if isinstance(found.source, Bots):
        return Entrant(name, Bots(named), found.is_shared)
    return Entrant(name, found.source, named=named)


@dataclass(frozen=True)
class Seating:
    """Some players, and the games that they can all play."""

    source: _core.GameSource
    seats: tuple[Seat, ...]
    padding: Padding | None  # If there is a policy among them.
    is_shared: bool

    @classmethod
    def of(
        cls, source: _core.GameSource, entrants: Sequence[Entrant], padding: Padding | None = None
    ) -> "Seating":
        """A policy is shown what an environment would show it, and meets only such tables."""
        if padding is None and any(it.is_policy for it in entrants):
            padding = padding_of([source])
        return cls(
            source if padding is None else source.fitting(),
            tuple((it.name, it.maker(padding)) for it in entrants),
            padding,
            any(it.is_shared for it in entrants),
        )

    def play(
        self,
        a: int,
        b: int,
        games: int,
        seed: int,
        *,
        threads: int = 1,
        **options: Any,  # noqa: ANN401
    ) -> list[dict[str, Any]]:
        """A match between two of them, with the options of `_core.match`."""
        options |= {"threads": 1, "pairs_at_once": 1} if self.is_shared else {"threads": threads}
        return _core.match(self.source, self.seats[a], self.seats[b], games, seed, **options)

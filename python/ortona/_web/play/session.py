"""One game at the table: who decides next, and what each entry does."""

from __future__ import annotations

import functools
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ortona import _core
from ortona._arena.agents import Agent, agent
from ortona._base.arguments import to_json
from ortona._base.scene import SIDES
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._model.dice import Dice
from ortona._model.game import State
from ortona._research.review import ends_activation
from ortona._web.play import gestures, outcomes, rolling, standing
from ortona._web.play.gestures import Drop, Intent
from ortona._web.play.guests import Seats
from ortona._web.play.rolling import Entry, Pending

HUMAN = "human"
# The choices that come several in a row, and whether that is for one unit or for many.
REPEATED = {"target": True, "gun": True, "laying": False, "place_token": False, "keep_order": False}


@dataclass(frozen=True)
class Move:
    """A step as a replay stores it. `before` is missing if today's rules cannot get back there."""

    step: dict[str, Any]
    before: State | None


@dataclass(frozen=True)
class Session:
    """Each change gives a new one, so that one which fails changes nothing."""

    header: dict[str, Any]  # A replay, less its steps.
    state: State
    real_dice: bool
    moves: tuple[Move, ...] = ()
    pending: Pending | None = None
    standing: tuple[dict[str, str], ...] = field(default_factory=lambda: ({}, {}))
    is_quick: bool = False  # With real dice: the player enters what came of them.
    page_rolls: tuple[str, ...] = ()  # In a quick game, any of "bag" and "ai".
    intents: tuple[Intent, ...] = ()  # They lapse with the next die from the bag.
    revision: int = 0
    seats: Seats = field(default_factory=Seats, compare=False)

    @property
    def players(self) -> list[str]:
        return list(self.header["players"])

    @property
    def machine(self) -> str | None:
        """The agent that decides now, if it is no person."""
        if self.state.is_over or self.pending:
            return None
        side = self.state.to_move
        if self.players[side] != HUMAN:
            return self.players[side]
        answer = self.standing[side].get(standing.kind_at(self.state) or "")
        return standing.HELPER if answer == standing.AI else None

    @property
    def has_secrets(self) -> bool:
        """Whether its record holds something that a person at the table may not know yet."""
        state = self.state
        is_choosing = self.pending is not None and state.choice == "flank"
        return any(
            state.as_seen_by(side) != state or (is_choosing and state.to_move != side)
            for side, player in enumerate(self.players)
            if player == HUMAN
        )

    @property
    def seen(self) -> State:
        """The state without the secrets of any side but that of a person who is to move."""
        state = self.state.as_seen_by(self.state.to_move)
        is_person = self.players[state.to_move] == HUMAN
        return state if is_person else state.as_seen_by(1 - state.to_move)

    @functools.cached_property
    def pause(self) -> dict[str, Any] | None:
        if self.pending is None:
            return None
        action = self.state._action_id(self.pending.action)
        return _core.pause(self.state._native, action, list(self.pending.rolls))

    @functools.cached_property
    def stage(self) -> outcomes.Stage | None:
        """In a quick game, what can come of the rolls that are awaited."""
        if not (self.is_quick and self.pending and self.pause):
            return None
        action = self.state._action_id(self.pending.action)
        endings = _core.endings(self.state._native, action, list(self.pending.rolls))
        return outcomes.stage_of(self.pause, endings)

    def act(self, action: str, *, repeats: bool = False) -> Session:
        """With `repeats`, it also answers the same choice for the rest, where it can."""
        self._check_choice()
        state, now = self.state, self
        if (number := state._action_id(action)) not in state.legal_actions():
            why = _core.why_not(state._native, number)
            raise IllegalActionError(why or state._why_illegal(number))
        if repeats and state.choice in REPEATED:
            unit = state.actor.id if state.actor and REPEATED[state.choice] else ""
            others = (it for it in self.intents if it[:2] != (state.to_move, state.choice))
            intent = Intent(state.to_move, state.choice, unit, action)
            now = replace(self, intents=(*others, intent))
        return now._take(action, by_hand=True).settled()

    def drag(self, unit: str, drop: Drop) -> Session:
        self._check_choice()
        return replace(self, intents=gestures.intents_of(self.seen, unit, drop)).settled()

    def advance(self) -> Session:
        """Lets the agents play to the end of the activation, or until a person is needed."""
        if not self.machine:
            raise InputError("no agent is to move")
        minds: dict[tuple[int, str], _core.Agent] = {}
        now = self
        while name := now.machine:
            key = now.state.to_move, name
            # Hashed, so that it tells an agent nothing of the dice.
            seed = rolling.hashed(now.header["seed"], len(now.moves))
            if name in now.seats.guests:
                chosen = now.seats.act(name, now.state, seed)
            else:
                if key not in minds:
                    minds[key] = _core.Agent(_agent(name)._maker, seed)
                chosen = minds[key].act(now.state._native)
            done = len(now.moves)
            now = now._take(now.state.action_name(chosen), by_hand=False).settled()
            if any(ends_activation(move.step) for move in now.moves[done:]):
                break
        return now

    def roll(self, dice: list[int]) -> Session:
        pending, pause = self._awaited()
        sides, most = pause["sides"], pause["together"]
        if not 1 <= len(dice) <= most:
            raise InputError(f"this roll takes {most} {'die' if most == 1 else 'dice'}")
        if not all(1 <= die <= sides for die in dice):
            raise InputError(f"each die shows 1 to {sides}")
        handful = tuple((pause["purpose"], die) for die in dice)
        pending = replace(self._entered(pending, (), ""), spare=handful + pending.spare)
        return self.resumed(pending).settled()

    def report(self, words: str, details: Mapping[str, str]) -> Session:
        """What came of the rolls that are awaited."""
        pending, _ = self._awaited()
        if self.stage is None:
            raise InputError("enter this roll as it fell")
        outcome = self.stage.matching(words, details)
        told = f"{self.stage.title}: {outcome.label[0].lower()}{outcome.label[1:]}."
        return self.resumed(self._entered(pending, outcome.rolls, told)).settled()

    def let_roll(self) -> Session:
        """The page rolls the rest of this action's dice."""
        pending, pause = self._awaited()
        purposes = ["bag"] if pause["purpose"] == "bag" else ["own", "ai"]
        return self.resumed(self._entered(pending, (), ""), also=purposes).settled()

    def correct(self, correction: dict[str, Any]) -> Session:
        if self.pending:
            raise InputError("enter the roll first, and correct the unit after it")
        after = State(self.state.game, _core.corrected(self.state._native, to_json(correction)))
        event = {"event": "correction", "unit": self.state.unit(correction["unit"]).id}
        return self.edited(after, event).settled()

    def overrule(self, ruling: dict[str, Any]) -> Session:
        """A shot that loses its sight is taken back, so that the unit can choose again."""
        ruling = ruling | {key: self.state.unit(ruling[key]).id for key in ("unit", "target")}
        now = self if ruling["sight"] else self._before_aiming(ruling["unit"], ruling["target"])
        after = State(now.state.game, _core.overruled(now.state._native, to_json(ruling)))
        ruled = now.edited(after, {"event": "ruling", **ruling})
        if now.pending and after._action_id(now.pending.action) in after.legal_actions():
            ruled = ruled.resumed(now.pending)
        return ruled.settled()

    def edited(self, after: State, event: dict[str, Any], *, by_hand: bool = True) -> Session:
        """With a step that no rule took."""
        step = {"state": json.loads(after.to_json()), "events": [event], "by_hand": by_hand}
        return self._arrive(after, step)

    def stand(self, side: int, kind: str, answer: str) -> Session:
        if answer not in standing.answers_to(kind):
            raise InputError(f"{kind!r} cannot be set to {answer!r}")
        settings = list(self.standing)
        settings[side] = settings[side] | {kind: answer}
        return replace(self, standing=tuple(settings)).settled()

    def quicken(self, *, is_quick: bool, page_rolls: Collection[str]) -> Session:
        if not self.real_dice:
            raise InputError("the page rolls all the dice in this game")
        now = replace(self, is_quick=is_quick, page_rolls=tuple(sorted(set(page_rolls))))
        return (now.resumed(now.pending) if now.pending else now).settled()

    def settled(self) -> Session:
        """Goes through whatever needs nobody: the first draw, and answers given beforehand."""
        now = self
        while not (now.pending or now.state.is_over):
            if intent := now._intent():
                kept = tuple(it for it in now.intents if it != intent or it.choice in REPEATED)
                now = replace(now, intents=kept)._take(intent.action, by_hand=True)
            elif now.state.choice == "begin":
                now = now._take("begin", by_hand=False)
            elif action := standing.fixed_action(now.state, now.standing[now.state.to_move]):
                now = now._take(action, by_hand=False)
            else:
                break
        return now

    def rewound(self, count: int) -> Session:
        """With only so many of its moves."""
        if count == len(self.moves):
            return replace(self, pending=None, intents=())
        if (state := self.moves[count].before) is None:
            raise InputError("today's rules cannot get back to that moment")
        return replace(self, state=state, moves=self.moves[:count], pending=None, intents=())

    def resumed(self, pending: Pending, also: Collection[str] = ()) -> Session:
        """As far as the rolls go. The page also rolls those of `also`."""
        rolls, spare = list(pending.rolls), list(pending.spare)
        page_rolls = {*also, *(self.page_rolls if self.is_quick else ())}
        while True:
            try:
                return self._step(pending, Dice(rolls=rolls))
            except RollNeededError as wanted:
                sides = len(wanted.weights)
                at_hand = [it for it in spare if it[0] == wanted.purpose and it[1] <= sides]
                if at_hand:
                    spare.remove(at_hand[0])
                    rolls.append(at_hand[0][1])
                elif self._roller_of(wanted) in page_rolls:
                    luck = rolling.hashed("roll", self.header["seed"], len(self.moves), len(rolls))
                    rolls.append(rolling.drawn(wanted.weights, luck))
                else:
                    waiting = replace(pending, rolls=tuple(rolls), spare=tuple(spare))
                    return replace(self, pending=waiting)

    def _check_choice(self) -> None:
        if self.pending:
            raise InputError("a roll is needed first")
        if self.machine or self.state.is_over:
            raise InputError("it is not your decision")

    def _awaited(self) -> tuple[Pending, dict[str, Any]]:
        if self.pending is None or self.pause is None:
            raise InputError("no roll is needed now")
        return self.pending, self.pause

    def _entered(self, pending: Pending, rolls: tuple[int, ...], words: str) -> Pending:
        entry = Entry(len(pending.rolls), len(pending.rolls) + len(rolls), words)
        entries = (*pending.entries, entry) if self.is_quick else pending.entries
        return replace(pending, rolls=pending.rolls + rolls, entries=entries)

    def _roller_of(self, wanted: RollNeededError) -> str:
        """An attack's dice count as the attacker's, whoever would roll them."""
        if wanted.purpose == "bag":
            return "bag"
        is_own = wanted.unit and self.players[self.state.unit(wanted.unit).side] == HUMAN
        return "own" if is_own else "ai"

    def _intent(self) -> Intent | None:
        state = self.state
        for intent in self.intents:
            is_asked = (intent.side, intent.choice) == (state.to_move, state.choice)
            if is_asked and intent.unit in {"", state.actor and state.actor.id}:
                is_legal = state._action_id(intent.action) in state.legal_actions()
                return intent if is_legal else None
        return None

    def _before_aiming(self, unit: str, target: str) -> Session:
        taken = [*self.moves, Move({"action": self.pending and self.pending.action}, self.state)]
        for count, move in reversed(list(enumerate(taken))):
            state = move.before
            if state is None or move.step.get("rolls"):
                break
            aims = state.choice == "target" and state.actor and state.actor.id == unit
            if aims and move.step.get("action") == target:
                return self.rewound(count)
            if count and ends_activation(taken[count - 1].step):
                break
        return self

    def _take(self, action: str, *, by_hand: bool) -> Session:
        if self.real_dice:
            return self.resumed(Pending(action, by_hand))
        return self._step(Pending(action, by_hand), Dice(int(self.header["seed"])))

    def _step(self, taken: Pending, dice: Dice) -> Session:
        after = self.state.copy()
        events: list[dict[str, Any]] = []
        after.step(taken.action, dice, events=events)
        step = {
            "side": SIDES[self.state.to_move],
            "action": taken.action,
            "rolls": [event["result"] for event in events if event["event"] == "roll"],
            "events": list(rolling.as_told(events, taken.entries)),
        }
        notes = {"by_hand": taken.by_hand, "entries": taken.entries}
        return self._arrive(after, step | {key: it for key, it in notes.items() if it})

    def _arrive(self, after: State, step: dict[str, Any]) -> Session:
        changes = _core.scene_changes(self.state._native, after._native)
        move = Move(step | {"scene": changes}, self.state)
        intents = () if ends_activation(step) else self.intents
        return replace(self, state=after, moves=(*self.moves, move), pending=None, intents=intents)


@functools.cache
def _agent(name: str) -> Agent:
    return agent(name)

"""One game at the table: who decides next, the dice, and taking things back."""

from __future__ import annotations

import functools
import hashlib
import json
from dataclasses import dataclass, field, replace
from typing import Any

from ortona import _core
from ortona._arena.agents import Agent, agent
from ortona._base.arguments import to_json
from ortona._errors import IllegalActionError, InputError, RollNeededError
from ortona._model.dice import Dice
from ortona._model.game import State
from ortona._render.words.choices import TEXTS
from ortona._research.review import ends_activation
from ortona._web.guests import Seats

HUMAN = "human"
DEPLOYING = "deploy"
# The choices that a player may answer once and for all, with the answers for always and never.
STANDING: dict[str, tuple[str | None, str | None]] = {
    **{name: (it["always"], it["never"]) for name, it in TEXTS.items() if it["title"]},
    DEPLOYING: ("tactician", None),
}


@dataclass(frozen=True)
class Move:
    """A step as a replay stores it. `before` is missing if today's rules cannot get back there."""

    step: dict[str, Any]
    before: State | None


@dataclass(frozen=True)
class Pending:
    """An action that waits for real dice."""

    action: str
    by_hand: bool
    rolls: tuple[int, ...] = ()
    # Entered in a handful, and held up by a roll of another purpose.
    spare: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Session:
    """Each change gives a new one, so that one which fails changes nothing."""

    header: dict[str, Any]  # A replay, less its steps.
    state: State
    real_dice: bool
    moves: tuple[Move, ...] = ()
    pending: Pending | None = None
    standing: tuple[dict[str, str], ...] = field(default_factory=lambda: ({}, {}))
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
        is_handed_over = self.state.turn == 0 and self.standing[side].get(DEPLOYING) == "always"
        return STANDING[DEPLOYING][0] if is_handed_over and self.state.choice != "laying" else None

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

    def act(self, action: str) -> Session:
        if self.pending:
            raise InputError("a roll is needed first")
        if self.machine:
            raise InputError("it is not your decision")
        number = self.state._action_id(action)
        if number not in self.state.legal_actions():
            why = _core.why_not(self.state._native, number)
            raise IllegalActionError(why or self.state._why_illegal(number))
        return self._take(action, by_hand=True).settled()

    def advance(self) -> Session:
        """Lets the agents play to the end of the activation, or until a person is needed."""
        if not self.machine:
            raise InputError("no agent is to move")
        minds: dict[tuple[int, str], _core.Agent] = {}
        now = self
        while name := now.machine:
            key = now.state.to_move, name
            if name in now.seats.guests:
                chosen = now.seats.act(name, now.state, now._seed_for_agent())
            else:
                if key not in minds:
                    minds[key] = _core.Agent(_agent(name)._maker, now._seed_for_agent())
                chosen = minds[key].act(now.state._native)
            done = len(now.moves)
            action = now.state.action_name(chosen)
            now = now._take(action, by_hand=False).settled()
            if any(ends_activation(move.step) for move in now.moves[done:]):
                break
        return now

    def roll(self, dice: list[int]) -> Session:
        if self.pending is None or self.pause is None:
            raise InputError("no roll is needed now")
        sides, most = self.pause["sides"], self.pause["together"]
        if not 1 <= len(dice) <= most:
            raise InputError(f"this roll takes {most} {'die' if most == 1 else 'dice'}")
        if not all(1 <= die <= sides for die in dice):
            raise InputError(f"each die shows 1 to {sides}")
        handful = tuple((self.pause["purpose"], die) for die in dice)
        return self._resume(replace(self.pending, spare=handful + self.pending.spare)).settled()

    def correct(self, correction: dict[str, Any]) -> Session:
        if self.pending:
            raise InputError("enter the roll first, and correct the unit after it")
        after = State(self.state.game, _core.corrected(self.state._native, to_json(correction)))
        event = {"event": "correction", "unit": self.state.unit(correction["unit"]).id}
        step = {"state": json.loads(after.to_json()), "events": [event], "by_hand": True}
        return self._arrive(after, step).settled()

    def stand(self, side: int, choice: str, answer: str) -> Session:
        answers = dict(zip(("always", "never"), STANDING.get(choice, ()), strict=False))
        if choice not in STANDING or not (answer == "ask" or answers.get(answer)):
            raise InputError(f"{choice!r} cannot be set to {answer!r}")
        standing = list(self.standing)
        standing[side] = standing[side] | {choice: answer}
        return replace(self, standing=tuple(standing)).settled()

    @property
    def can_go_back(self) -> bool:
        """Whether the last thing was a person's choice, in this activation, with no roll since."""
        if self.pending:
            return self.pending.by_hand and not self.pending.rolls
        if not self.moves or self.state.is_over or self.machine:
            return False
        step, before = self.moves[-1].step, self.moves[-1].before
        is_quiet = step.get("by_hand") and not step.get("rolls") and not ends_activation(step)
        return bool(is_quiet and before and before.to_move == self.state.to_move)

    def back(self) -> Session:
        if not self.can_go_back:
            raise InputError("there is no choice to take back, or a die has been rolled since")
        return replace(self, pending=None) if self.pending else self._rewound(len(self.moves) - 1)

    @property
    def can_undo(self) -> bool:
        return self._undone() is not None

    def undo(self) -> Session:
        """To the start of a person's last activation or reaction, or to the last die entered."""
        undone = self._undone()
        if undone is None:
            raise InputError("there is nothing to undo")
        return replace(undone, seats=Seats(self.seats.guests))  # They forget what is taken back.

    def settled(self) -> Session:
        """Goes through whatever needs nobody: the first draw, and standing answers."""
        now = self
        while not now.pending and (answer := now._standing_answer()):
            now = now._take(answer, by_hand=False)
        return now

    def _undone(self) -> Session | None:
        if self.pending and self.pending.rolls:
            return replace(
                self, pending=replace(self.pending, rolls=self.pending.rolls[:-1], spare=())
            )
        if self.pending and self.pending.by_hand:
            return replace(self, pending=None)
        for number, move in reversed(list(enumerate(self.moves))):
            if move.before is None:
                break
            by_hand = bool(move.step.get("by_hand"))
            if self.real_dice and move.step.get("rolls"):
                pending = Pending(move.step["action"], by_hand, tuple(move.step["rolls"][:-1]))
                return replace(self._rewound(number), pending=pending)
            if by_hand:
                undone = self._rewound(number)
                while undone.can_go_back and "action" in move.step:
                    undone = undone.back()
                return undone
        return None

    def _rewound(self, count: int) -> Session:
        return replace(
            self,
            state=self.moves[count].before or self.state,
            moves=self.moves[:count],
            pending=None,
        )

    def _standing_answer(self) -> str | None:
        choice = self.state.choice
        if choice == "begin":
            return choice
        setting = self.standing[self.state.to_move].get(choice or "", "ask")
        return None if choice is None or setting == "ask" else STANDING[choice][setting == "never"]

    def _seed_for_agent(self) -> int:
        """Hashed, so that it tells an agent nothing of the dice."""
        text = f"{self.header['seed']} {len(self.moves)}".encode()
        return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest())

    def _take(self, action: str, *, by_hand: bool) -> Session:
        if self.real_dice:
            return self._resume(Pending(action, by_hand))
        return self._step(action, Dice(int(self.header["seed"])), by_hand)

    def _resume(self, pending: Pending) -> Session:
        rolls, spare = list(pending.rolls), list(pending.spare)
        while True:
            try:
                return self._step(pending.action, Dice(rolls=rolls), pending.by_hand)
            except RollNeededError as wanted:
                at_hand = [
                    it for it in spare if it[0] == wanted.purpose and it[1] <= len(wanted.weights)
                ]
                if not at_hand:
                    return replace(
                        self, pending=replace(pending, rolls=tuple(rolls), spare=tuple(spare))
                    )
                spare.remove(at_hand[0])
                rolls.append(at_hand[0][1])

    def _step(self, action: str, dice: Dice, by_hand: bool) -> Session:
        after = self.state.copy()
        events: list[dict[str, Any]] = []
        after.step(action, dice, events=events)
        step = {
            "side": ("blue", "red")[self.state.to_move],
            "action": action,
            "rolls": [event["result"] for event in events if event["event"] == "roll"],
            "events": events,
        }
        return self._arrive(after, step | ({"by_hand": True} if by_hand else {}))

    def _arrive(self, after: State, step: dict[str, Any]) -> Session:
        changes = _core.scene_changes(self.state._native, after._native)
        move = Move(step | {"scene": changes}, self.state)
        return replace(self, state=after, moves=(*self.moves, move), pending=None)


@functools.cache
def _agent(name: str) -> Agent:
    return agent(name)

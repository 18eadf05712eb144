"""A session as a file: a replay, the state that it has got to, and the players' settings."""

import dataclasses
import json
from typing import Any

from ortona._base.arguments import checked_seed
from ortona._errors import InputError, RollNeededError
from ortona._model.game import Game
from ortona._research.migrations import newest_version
from ortona._research.replay import Replay, stepped
from ortona._research.review import activations
from ortona._web.play import view
from ortona._web.play.gestures import Intent
from ortona._web.play.guests import OPPONENTS, Guests, Seats
from ortona._web.play.rolling import Pending, entries_from
from ortona._web.play.session import HUMAN, Move, Session


def begun(game: Game, players: list[str], seed: int, guests: Guests, *, real_dice: bool) -> Session:
    state = game.new_state()
    scene = state._scene()
    header = {
        "kind": "replay",
        "version": newest_version("replay"),
        "players": _allowed(players, guests),
        "seed": str(checked_seed(seed)),
        "scenario": json.loads(game._native.expanded),
        "facts": scene.facts,
        "scene": scene.now,
    }
    return Session(header, state, real_dice, seats=Seats(guests)).settled()


def branch(session: Session, moment: int) -> Session:
    """Another game, which goes on from after so many activations."""
    if session.has_secrets:
        raise InputError(view.SEALED)
    earlier = session.rewound(steps_until(session, moment))
    return dataclasses.replace(earlier, revision=0, seats=Seats(session.seats.guests)).settled()


def steps_until(session: Session, moment: int) -> int:
    spans = activations([move.step for move in session.moves])[:moment]
    return spans[-1].stop if spans else 0


def replay_of(session: Session) -> dict[str, Any]:
    return session.header | {"steps": [move.step for move in session.moves]}


def written(session: Session) -> str:
    saved = {
        "kind": "game",
        "version": newest_version("game"),
        "summary": view.summary(session),
        "revision": session.revision,
        "real_dice": session.real_dice,
        "is_quick": session.is_quick,
        "page_rolls": session.page_rolls,
        "standing": session.standing,
        "intents": session.intents,
        "pending": session.pending and dataclasses.asdict(session.pending),
        "state": json.loads(session.state.to_json()),
        "replay": replay_of(session),
    }
    return json.dumps(saved, separators=(",", ":"))


def read(text: str | bytes, source: str, guests: Guests) -> Session:
    """A saved game, or a replay to go back through."""
    replay = Replay(text, source)
    saved, data = replay._stored, replay._data
    with replay._checking():
        state = replay._last_state()
        header = {key: value for key, value in data.items() if key != "steps"}
        header |= {"players": _allowed(data["players"], guests, or_else=HUMAN)}
        checked_seed(int(header["seed"]))
        session = Session(
            header,
            state,
            bool(saved.get("real_dice")),
            _moves(state.game, data["steps"]),
            is_quick=bool(saved.get("is_quick")),
            page_rolls=tuple(map(str, saved.get("page_rolls", ()))),
            revision=int(saved.get("revision", 0)),
            seats=Seats(guests),
        )
        if pending := saved.get("pending"):
            spare = tuple((str(purpose), int(die)) for purpose, die in pending["spare"])
            entries = entries_from(pending.get("entries", ()))
            action, by_hand = str(pending["action"]), bool(pending["by_hand"])
            taken = Pending(action, by_hand, tuple(pending["rolls"]), spare, entries)
            session = session.resumed(taken)
        intents = tuple(Intent(*it) for it in saved.get("intents", ()))
        session = dataclasses.replace(session, intents=intents)
        for side, settings in enumerate(saved.get("standing", ())):
            for choice, answer in settings.items():
                session = session.stand(side, choice, answer)
        json.dumps(view.View().of(session), allow_nan=False)  # Damage shows now, and not later.
    return session.settled()


def _allowed(players: list[str], guests: Guests, or_else: str | None = None) -> list[str]:
    """An agent's options could name a file, so only those on the page's list may play."""
    known = [HUMAN, *guests, *OPPONENTS]
    if or_else is None and (strangers := [name for name in players if name not in known]):
        raise InputError(f"{strangers[0]!r} cannot play here; choose from {', '.join(known)}")
    blue, red = (name if name in known else or_else or HUMAN for name in players)
    return [blue, red]


def _moves(game: Game, steps: list[dict[str, Any]]) -> tuple[Move, ...]:
    moves, state = [], game.new_state()
    try:
        for step in steps:
            moves.append(Move(step, state))
            state = stepped(state, step)
    except (InputError, RollNeededError):
        return tuple(Move(step, None) for step in steps)
    return tuple(moves)

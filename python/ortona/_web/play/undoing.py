"""Taking back a choice, an activation or an entry."""

from dataclasses import replace

from ortona._errors import InputError
from ortona._research.review import ends_activation
from ortona._web.play.guests import Seats
from ortona._web.play.rolling import Pending, entries_from
from ortona._web.play.session import Session


def can_go_back(session: Session) -> bool:
    """Whether the last thing was a person's choice, in this activation, with no roll since."""
    if session.pending:
        return session.pending.by_hand and not session.pending.rolls
    if not session.moves or session.state.is_over or session.machine:
        return False
    step, before = session.moves[-1].step, session.moves[-1].before
    is_quiet = step.get("by_hand") and not step.get("rolls") and not ends_activation(step)
    return bool(is_quiet and before and before.to_move == session.state.to_move)


def back(session: Session) -> Session:
    if not can_go_back(session):
        raise InputError("there is no choice to take back, or a die has been rolled since")
    return session.rewound(len(session.moves) - (session.pending is None))


def can_undo(session: Session) -> bool:
    return _undone(session) is not None


def undo(session: Session) -> Session:
    """To the start of a person's last activation or reaction, or to his last entry of dice."""
    undone = _undone(session)
    if undone is None:
        raise InputError("there is nothing to undo")
    return replace(undone, seats=Seats(session.seats.guests))  # They forget what is taken back.


def _undone(session: Session) -> Session | None:
    if session.pending and (shorter := _less_one_entry(session, session.pending)):
        return replace(session, pending=shorter)
    if session.pending and session.pending.by_hand:
        undone = session.rewound(len(session.moves))
        return _at_the_start(undone) if session.is_quick else undone
    for number, move in reversed(list(enumerate(session.moves))):
        step = move.step
        if move.before is None or ("state" in step and not step.get("by_hand")):
            break
        if session.real_dice and "action" in step:
            entries = entries_from(step.get("entries", ()))
            taken = Pending(
                step["action"], bool(step.get("by_hand")), tuple(step["rolls"]), (), entries
            )
            if shorter := _less_one_entry(session, taken):
                return replace(session.rewound(number), pending=shorter)
        if step.get("by_hand"):
            undone = session.rewound(number)
            return _at_the_start(undone) if "action" in step else undone
    return None


def _less_one_entry(session: Session, taken: Pending) -> Pending | None:
    if session.is_quick:
        count = taken.entries[-1].start if taken.entries else -1
    else:
        count = len(taken.rolls) - 1
    entries = tuple(it for it in taken.entries if it.start < count and it.end <= count)
    return (
        None
        if count < 0
        else Pending(taken.action, taken.by_hand, taken.rolls[:count], (), entries)
    )


def _at_the_start(session: Session) -> Session:
    while can_go_back(session):
        session = back(session)
    return session

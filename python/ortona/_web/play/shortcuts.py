"""In a quick game, the usual answer and the shot that follows it are one entry."""

from ortona._research.review import ends_activation
from ortona._web.play.session import Session


def past_the_usual(session: Session) -> tuple[str, Session] | None:
    """The condition in words, and the session that then awaits the shot's result."""
    if not session.is_quick or session.machine:
        return None
    if session.stage and session.pause and session.pause["purpose"] == "order_test":
        if "Passed" not in session.stage.labels:
            return None
        condition, then = "If it passes", session.report("Passed", {})
    elif not session.pending and session.state.choice == "go_down":
        condition, then = "If it stands", session.act("no")
    else:
        return None
    # A guest remembers what it is asked, so it is never asked in advance.
    if then.machine and then.machine not in then.seats.guests and _is_still(session, then):
        then = then.advance()
    is_shot = then.pause is not None and then.pause["purpose"] == "hit" and then.stage is not None
    return (condition, then) if is_shot and _is_still(session, then) else None


def _is_still(before: Session, after: Session) -> bool:
    """Whether no model has moved between them, and no die has been drawn."""
    steps = [move.step for move in after.moves[len(before.moves) :]]
    steps += [after.pause] if after.pause else []
    moves = any(event["event"] == "move" for step in steps for event in step["events"])
    return not moves and not any(map(ends_activation, steps))

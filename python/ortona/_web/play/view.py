"""All that the page shows of a session."""

import json
import threading
from typing import Any

from ortona._base.records import Unit, points_text
from ortona._base.scene import Scene
from ortona._render import log, panels
from ortona._render.svg.pieces import Painter, counter_svg
from ortona._render.words import names
from ortona._research.review import activations, ends_activation
from ortona._web.play import debrief, prompts, rolling, standing, undoing
from ortona._web.play.session import HUMAN, Session

SEALED = (
    "An outflanker's edge is still secret, and a download would show it. The game is kept in the"
    " games folder, and can be downloaded once the unit has come on."
)


def summary(session: Session) -> dict[str, Any]:
    scene = session.state._scene()
    return {"name": scene.facts["name"], "status": scene.status, "players": session.players}


class View:
    """For one game. It keeps what it has worked out about the steps so far."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._painter = Painter()
        # For each activation: its last step, the scene after it, and its log.
        self._known: list[tuple[dict[str, Any], Scene, list[log.Entry]]] = []
        self._reviewing = threading.Lock()
        self._review: tuple[object, dict[str, Any]] | None = None

    def of(self, session: Session) -> dict[str, Any]:
        with self._lock:
            return self._of(session)

    def moment(self, session: Session, count: int) -> dict[str, Any]:
        """The table after so many activations."""
        steps = [move.step for move in session.moves]
        spans = activations(steps)[:count]
        with self._lock:
            first = Scene(session.state.game._facts, session.header["scene"])
            logs = self._catch_up(first, steps, spans)
            scenes = [first, first, *(scene for _, scene, _ in self._known[: len(spans)])]
            events = [event for span in spans[-1:] for at in span for event in steps[at]["events"]]
            pieces = self._painter.pieces(scenes[-1], scenes[-2], events)
        shown = {"at": len(spans), "pieces": pieces, "log": logs[-1] if logs else []}
        return panels.standings(scenes[-1]) | shown

    def review(self, session: Session) -> dict[str, Any]:
        with self._reviewing:
            if self._review is None or self._review[0] is not session.moves:
                self._review = session.moves, debrief.reviewed(session)
            return self._review[1]

    def _of(self, session: Session) -> dict[str, Any]:
        steps = [move.step for move in session.moves]
        facts, pause, pending = session.state.game._facts, session.pause, session.pending
        scene = Scene(facts, pause["scene"]) if pause else session.state._scene()
        if pause and pending:
            events = list(rolling.as_told(pause["events"], pending.entries))
            notes = {"by_hand": pending.by_hand, "entries": pending.entries}
            steps.append({"events": events, "scene": {}} | notes)
        first = Scene(facts, session.header["scene"])
        spans = activations(steps)
        logs = self._catch_up(first, steps, spans)
        # A die that has just been drawn leaves the last activation on show.
        shown = max((at for at, lines in enumerate(logs) if lines), default=0)
        if session.is_quick:
            shown = min(shown, _last_entry(steps, spans))
        before = self._known[shown - 1][1] if shown else first
        events = [event for span in spans[shown:] for at in span for event in steps[at]["events"]]
        orders = [it["unit"] for it in events if it["event"] == "order" and it["reason"] == "given"]
        return panels.standings(scene) | {
            "revision": session.revision,
            "setting": panels.setting(scene, session.players),
            "pieces": self._painter.pieces(scene, before, events),
            "storey": panels.storey_of_action(scene, scene.now["actor"] or (orders or [None])[-1]),
            "prompt": prompts.prompt(session, scene),
            "log": logs,
            "latest": [line for lines in logs[shown:] for line in lines],
            "units": _with_own_flanks(session, [_unit(unit) for unit in scene.units]),
            "real_dice": session.real_dice,
            "is_quick": session.is_quick,
            "page_rolls": session.page_rolls,
            "is_deploying": scene.now["turn"] == 0,
            "is_between": not steps or ends_activation(steps[-1]),
            "moments": len(spans) - bool(pause and (len(spans[-1]) == 1)),
            "can_go_back": undoing.can_go_back(session),
            "can_undo": undoing.can_undo(session),
            "standing": _standing(session),
            "sealed": SEALED if session.has_secrets else None,
            "summary": debrief.summary(session) if session.state.is_over else None,
        }

    def _catch_up(
        self, scene: Scene, steps: list[dict[str, Any]], spans: list[range]
    ) -> list[list[log.Entry]]:
        for number, span in enumerate(spans):
            if number == len(self._known) or self._known[number][0] is not steps[span[-1]]:
                lines = log.entries(scene, [event for at in span for event in steps[at]["events"]])
                for at in span:
                    scene = scene.changed(steps[at]["scene"])
                self._known[number:] = [(steps[span[-1]], scene, lines)]
            scene = self._known[number][1]
        return [lines for _, _, lines in self._known[: len(spans)]]


def _last_entry(steps: list[dict[str, Any]], spans: list[range]) -> int:
    """The activation in which a person last entered anything. His models have yet to follow."""
    entered = [at for at, step in enumerate(steps) if step.get("by_hand") or step.get("entries")]
    return next((at for at, span in enumerate(spans) if entered and entered[-1] in span), 0)


def _unit(unit: Unit) -> dict[str, Any]:
    weapons = names.weapons(unit.weapons)
    if not unit.figures:
        where = "left by the far edge" if unit.exited else "wrecked" if unit.wreck else "lost"
    elif unit.aboard:
        where = f"{'towed by' if unit.type == 'gun' else 'aboard'} {unit.aboard.partition(':')[2]}"
    else:
        where = names.at(unit.places[0][0]) if unit.places else "not yet on the table"
    notes = [
        unit.order and unit.order.capitalize(),
        unit.pins and names.count(unit.pins, "pin"),
        unit.immobilised and "immobilised",
        *unit.statuses,
        unit.figures
        and unit.starting_figures > 1
        and f"{unit.figures} of {unit.starting_figures} men",
        where,
    ]
    return vars(unit) | {
        "counter": counter_svg(unit),
        "brief": ", ".join(
            it for it in [*notes[:-2], *[where] * (not unit.places)] if isinstance(it, str)
        ),
        "condition": ", ".join(note for note in notes if isinstance(note, str)),
        "kit": f"{unit.quality.capitalize()}, {points_text(unit)} points"
        + f"; {weapons}" * bool(weapons),
    }


def _with_own_flanks(session: Session, units: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A person who has the screen to himself is reminded of his own."""
    if session.players.count(HUMAN) != 1:
        return units
    side = session.players.index(HUMAN)
    own = session.state.as_seen_by(side)
    if own == own.as_seen_by(1 - side):
        return units
    notes = {
        stored["name"]: f", by the {names.spaced(status)}"
        for stored in json.loads(own.to_json())["units"]
        for status in stored.get("statuses", ())
        if status in {"left_flank", "right_flank"}
    }
    return [it | {"condition": it["condition"] + notes.get(it["id"], "")} for it in units]


def _standing(session: Session) -> list[dict[str, Any]]:
    return [
        {
            "side": side,
            "choice": kind,
            "label": title,
            "answers": standing.answers_to(kind),
            "answer": session.standing[side].get(kind, standing.ASK),
        }
        for side in (0, 1)
        for kind, title in standing.listed(session.standing[side]).items()
        if session.players[side] == HUMAN
    ]

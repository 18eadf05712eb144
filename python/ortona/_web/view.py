"""All that the page shows of a session."""

import json
import threading
from typing import Any

from ortona._arena.agents import agent
from ortona._base.records import Unit, points_text
from ortona._base.scene import Scene
from ortona._errors import InputError
from ortona._render import log, panels
from ortona._render.svg.pieces import Painter, counter_svg
from ortona._render.words import choices, names
from ortona._research.advice import ACTIVATION_CHOICES, advise
from ortona._research.review import activations, ends_activation
from ortona._web import prompts
from ortona._web.session import DEPLOYING, HUMAN, STANDING, Session

_HINTS = 3
SEALED = (
    "An outflanker's edge is still secret, and a download would show it. The game is kept in the"
    " games folder, and can be downloaded once the unit has come on."
)


def summary(session: Session) -> dict[str, Any]:
    scene = session.state._scene()
    return {"name": scene.facts["name"], "status": scene.status, "players": session.players}


def hint(session: Session) -> list[dict[str, Any]]:
    state = session.state
    if state.is_over or session.pending or session.machine:
        raise InputError("there is no choice of yours to give a hint on")
    if state.choice in ACTIVATION_CHOICES:
        options = advise(state, count=_HINTS, samples=64).options
        return [panels.option(state._scene(), it, rank) for rank, it in enumerate(options, 1)]
    action = state.decode(agent("tactician").act(state))
    return [{"text": prompts.name_of(state, action), "actions": [action.name], "reasons": []}]


class View:
    """For one game. It keeps what it has worked out about the steps so far."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._painter = Painter()
        # For each activation: its last step, the scene after it, and its log.
        self._known: list[tuple[dict[str, Any], Scene, list[log.Entry]]] = []

    def of(self, session: Session) -> dict[str, Any]:
        with self._lock:
            return self._of(session)

    def _of(self, session: Session) -> dict[str, Any]:
        steps = [move.step for move in session.moves]
        facts, pause = session.state.game._facts, session.pause
        scene = Scene(facts, pause["scene"]) if pause else session.state._scene()
        if pause:
            steps.append({"events": pause["events"], "scene": {}})
        first = Scene(facts, session.header["scene"])
        spans = activations(steps)
        logs = self._catch_up(first, steps, spans)
        # A die that has just been drawn leaves the last activation on show.
        shown = max((at for at, lines in enumerate(logs) if lines), default=0)
        before = self._known[shown - 1][1] if shown else first
        events = [event for at in spans[shown] for event in steps[at]["events"]] if spans else []
        actor = scene.now["actor"] or next(
            (it["unit"] for it in events if it["event"] == "order"), None
        )
        return panels.standings(scene) | {
            "revision": session.revision,
            "setting": panels.setting(scene, session.players),
            "pieces": self._painter.pieces(scene, before, events),
            "storey": panels.storey_of_action(scene, actor),
            "prompt": prompts.prompt(session, scene),
            "log": logs,
            "latest": logs[shown] if logs else [],
            "units": _with_own_flanks(session, [_unit(unit) for unit in scene.units]),
            "real_dice": session.real_dice,
            "is_deploying": scene.now["turn"] == 0,
            "is_between": not steps or ends_activation(steps[-1]),
            "can_go_back": session.can_go_back,
            "can_undo": session.can_undo,
            "standing": _standing(session),
            "sealed": SEALED if session.has_secrets else None,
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


def _unit(unit: Unit) -> dict[str, Any]:
    weapons = ", ".join(
        f"{count} \N{MULTIPLICATION SIGN} " * (count > 1) + names.spaced(name)
        for name, count in unit.weapons
    )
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
            "choice": choice,
            "label": "Deploy for me" if choice == DEPLOYING else choices.TEXTS[choice]["title"],
            "answers": [
                "ask",
                *(word for word, it in zip(("always", "never"), pair, strict=True) if it),
            ],
            "answer": session.standing[side].get(choice, "ask"),
        }
        for side in (0, 1)
        for choice, pair in STANDING.items()
        if session.players[side] == HUMAN
    ]

"""A replay as one page."""

import html
import json
import re
from typing import Any

from ortona._base.scene import Scene
from ortona._render import bundle, log, panels
from ortona._render.svg.pieces import Painter
from ortona._research.review import Review, activations

_SLOT = re.compile(r"<!-- (\w+) -->|\{(title)\}")


def page(replay: dict[str, Any], review: Review) -> str:
    scene = Scene(replay["facts"], replay["scene"])
    data = {
        "setting": panels.setting(scene, replay["players"]),
        "adviser": review.adviser,
        "problem": review.problem,
    } | _frames(scene, replay["steps"], review)
    slots = {
        "title": html.escape(scene.facts["name"]),
        "head": bundle.head("viewer", ["table.css", "viewer.css"]),
        "replay": f'<script type="application/json" id="replay">{bundle.inline(data)}</script>',
    }
    text = _SLOT.sub(lambda slot: slots[slot[1] or slot[2]], bundle.read("viewer.html"))
    return text.encode(errors="replace").decode()


def _frames(scene: Scene, steps: list[dict[str, Any]], review: Review) -> dict[str, Any]:
    """Each frame shows the end of an activation, and refers to its pieces by number."""
    painter = Painter()
    numbers: dict[str, int] = {}
    frames = []
    for span in activations(steps) or [range(0)]:
        before, events = scene, [event for at in span for event in steps[at]["events"]]
        for at in span:
            scene = scene.changed(steps[at]["scene"])
        actor = next((it["unit"] for it in events if it["event"] in {"order", "deploy"}), None)
        drawn = painter.pieces(scene.changed({"actor": actor}), before, events)
        frame = panels.standings(scene) | {
            "pieces": [numbers.setdefault(json.dumps(piece), len(numbers)) for piece in drawn],
            "log": log.entries(before, events),
            "turn": before.now["turn"],
            "storey": panels.storey_of_action(scene, actor),
        }
        if verdict := review.verdicts.get(span.start):
            options = [
                panels.option(before, it, rank) for rank, it in enumerate(verdict.options, 1)
            ]
            frame["verdict"] = vars(verdict) | {"options": options}
        frames.append(frame)
    return {"frames": frames, "pieces": list(map(json.loads, numbers))}

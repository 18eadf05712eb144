"""A replay as one page."""

import base64
import html
import json
import re
from typing import Any

from ortona._base.scene import Scene
from ortona._render import log, panels
from ortona._render.svg.pieces import Painter
from ortona._research.review import Review, activations

_IMPORT = re.compile(r'from "\./(\w+)\.js"')
_SLOT = re.compile(r"<!-- (\w+) -->|\{(title)\}")


def page(replay: dict[str, Any], review: Review) -> str:
    scene = Scene(replay["facts"], replay["scene"])
    data = {
        "setting": panels.setting(scene, replay["players"]),
        "adviser": review.adviser,
        "problem": review.problem,
    } | _frames(scene, replay["steps"], review)
    style = "".join(_read(name) for name in ("table.css", "viewer.css"))
    slots = {
        "title": html.escape(scene.facts["name"]),
        "head": f'<style>{style}</style><script type="importmap">{_inline(_modules())}</script>',
        "replay": f'<script type="application/json" id="replay">{_inline(data)}</script>',
    }
    text = _SLOT.sub(lambda slot: slots[slot[1] or slot[2]], _read("viewer.html"))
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


def _modules() -> dict[str, Any]:
    """An import map that holds the viewer's modules themselves."""
    sources: dict[str, str] = {}
    wanted = ["viewer"]
    while wanted:
        if (name := wanted.pop()) not in sources:
            source = _read(f"{name}.js")
            wanted += _IMPORT.findall(source)
            code = _IMPORT.sub(r'from "\1"', source).encode()
            sources[name] = f"data:text/javascript;base64,{base64.b64encode(code).decode()}"
    return {"imports": sources}


def _read(name: str) -> str:
    return (panels.FILES / name).read_text(encoding="utf-8")


def _inline(data: object) -> str:
    """JSON in which nothing can end a script element."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")

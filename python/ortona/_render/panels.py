"""What the browser table and the replay viewer both show."""

from typing import Any

from ortona._base.records import Option
from ortona._base.scene import Scene
from ortona._render.svg import pieces
from ortona._render.words.names import capital


def setting(scene: Scene, players: list[str]) -> dict[str, Any]:
    facts = scene.facts
    return {
        "name": facts["name"],
        "description": facts["description"],
        "mission": facts["aim"],
        "attacker": scene.attacker,
        "armies": facts["armies"],
        "players": players,
        "unmodelled": facts["unmodelled"],
        "size": [facts["map"]["width"], facts["map"]["depth"]],
        "spacing": facts["map"]["spacing"],
        "storeys": pieces.top_storey(facts),
        "buildings": facts["map"]["buildings"],
        "key": pieces.key_svg(facts),
    }


def standings(scene: Scene) -> dict[str, Any]:
    return {"status": capital(scene.status), "bag": scene.now["bag"], "points": scene.now["points"]}


def option(scene: Scene, it: Option, rank: int) -> dict[str, Any]:
    return {
        "text": it.text,
        "chance": round(it.chance, 3),
        "prior": round(it.prior, 3),
        "reasons": it.reasons,
        "actions": it.actions,
        "svg": pieces.option_svg(scene, it, str(rank)),
    }


def storey_of_action(scene: Scene, unit: str | None) -> int | None:
    """The storey from which a unit can be seen, if it is indoors."""
    return next((each.storey for each in scene.units if each.id == unit), None)

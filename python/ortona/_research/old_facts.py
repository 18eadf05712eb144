"""Brings the facts of an older replay up to date."""

from typing import Any

# The only victories that there were, before a replay described its own.
_AIMS = {
    "attrition": "Attrition: destroy more of the enemy's units.",
    "objectives": "Objectives: hold more of them when the game ends.",
    "point_defence": "Point defence: the attacker must take most of the objectives.",
    "envelopment": "Envelopment: the attacker scores by reaching the far zone, and its edge.",
}


def with_victory(facts: dict[str, Any]) -> dict[str, Any]:
    """Adds what the name of the victory implies, if the facts do not say it themselves."""
    if "aim" in facts:
        return facts
    victory, attacker = facts["victory"], facts["attacker"]
    return facts | {
        "aim": _AIMS[victory],
        "has_attacker": victory in {"point_defence", "envelopment"},
        "seeks_far_zone": [victory == "envelopment" and side == attacker for side in (0, 1)],
    }

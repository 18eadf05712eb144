"""From each released version of a replay or a saved game to the next."""

from collections.abc import Callable
from typing import Any

from ortona._errors import InputError

Document = dict[str, Any]

# The only victories that there were, before a replay described its own.
_AIMS = {
    "attrition": "Attrition: destroy more of the enemy's units.",
    "objectives": "Objectives: hold more of them when the game ends.",
    "point_defence": "Point defence: the attacker must take most of the objectives.",
    "envelopment": "Envelopment: the attacker scores by reaching the far zone, and its edge.",
}


def _describe_victory(replay: Document) -> None:
    facts = replay["facts"]
    victory, attacker = facts["victory"], facts["attacker"]
    facts |= {
        "aim": _AIMS[victory],
        "has_attacker": victory in {"point_defence", "envelopment"},
        "seeks_far_zone": [victory == "envelopment" and side == attacker for side in (0, 1)],
    }


def _leave_deployment_to_the_ai(game: Document) -> None:
    for settings in game.get("standing", ()):
        if settings.get("deploy") == "always":
            settings["deploy"] = "ai"


# The first of each is from version 1 to 2. The engine migrates the scenario and states inside.
_CHAINS: dict[str, list[Callable[[Document], None]]] = {
    "replay": [_describe_victory],
    "game": [_leave_deployment_to_the_ai],
}


def newest_version(kind: str) -> int:
    return 1 + len(_CHAINS[kind])


def bring_up_to_date(document: Document, source: str) -> None:
    kind, version = document["kind"], document.get("version")
    newest = newest_version(kind)
    if version not in range(1, newest + 1):
        raise InputError(f"{source}: this Ortona reads a {kind} up to version {newest}; upgrade it")
    for migrate in _CHAINS[kind][int(document["version"]) - 1 :]:
        migrate(document)
    document["version"] = newest
    if kind == "game":
        bring_up_to_date(document["replay"], source)

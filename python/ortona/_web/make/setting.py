"""What a new game can be made of."""

import functools
from typing import Any

from pydantic import Field

from ortona import _core
from ortona._base.arguments import CONFIGS, Part
from ortona._base.records import points_text
from ortona._lists.phrases import shipped
from ortona._model.game import Game
from ortona._model.loading import changed, load, mission_part, scenarios
from ortona._render import panels
from ortona._render.svg.pieces import Painter
from ortona._web.make.documents import Reader
from ortona._web.strict import Strict

# Those of third edition's tables, which suit any mission that has no attacker.
_SET_UPS = {
    "zones": ("long_edges", "quarters"),
    "deployment": ("meeting_engagement", "prepared_positions", "fog_of_war"),
}
_RULES = {
    "artillery": ("Artillery", {"ranging": "Ranging in", "tokens": "Blast tokens"}),
    "buildings": ("Buildings", {"rooms": "Room by room", "storeys": "Storey by storey"}),
    "morale": ("Morale", {"pins": "Half losses", "sixths": "Sixths", "tenths": "Tenths"}),
    "casualties": ("Casualties", {"damage": "Damage rolls", "volley": "Volleys"}),
    "drift": ("Drift", {"d5": "D5", "d5_capped": "D5, capped", "ordnance": "By ordnance"}),
    "armour_pins": (
        "Pins on armour",
        {
            "any": "Any heavy hit",
            "can_damage": "If it can damage",
            "by_quality": "By the crew's quality",
        },
    ),
    "footprints": ("Footprints", {"true": "Units take up room", "false": "Units are points"}),
    "wrecks": ("Wrecks", {"true": "Stay on the table", "false": "Are removed"}),
    "fubar": ("FUBAR", {"true": "On", "false": "Off"}),
}


class Setting(Strict):
    """Each part is a shipped name, or that of a file in the library."""

    scenario: str
    armies: tuple[str | None, str | None] = (None, None)
    map: str | None = None
    mission: str | None = None
    zones: str | None = None
    deployment: str | None = None
    attacker: str | None = None
    turns: int | None = None
    ruleset: str | None = None
    rules: dict[str, str] = Field({}, max_length=len(_RULES))

    def document(self, reader: Reader) -> Part:
        part = reader.reference
        rules: dict[str, Any] = {
            key: {"true": True, "false": False}.get(value, value)
            for key, value in self.rules.items()
        }
        if self.ruleset:
            rules["extend"] = part(self.ruleset)
        blue, red = (part(army) or None for army in self.armies)
        mission = mission_part(part(self.mission), self.zones, self.deployment, self.attacker)
        document = changed(
            part(self.scenario),
            blue=blue,
            red=red,
            map=part(self.map),
            mission=mission,
            rules=rules or None,
        )
        return changed(document, mission=None if self.turns is None else {"turns": self.turns})

    def game(self, reader: Reader) -> Game:
        return reader.game(self.document(reader))


@functools.cache
def choices() -> dict[str, Any]:
    names = sorted(scenarios(), key=lambda name: name not in ("skirmish", "village"))
    return {
        "scenario": [(name, load(name).name) for name in names],
        **{
            kind: [(name, _title(name)) for name in _core.shipped(CONFIGS, kind)]
            for kind in ("army", "map", "mission", "ruleset")
        },
        **{kind: [(name, _title(name)) for name in names] for kind, names in _SET_UPS.items()},
        "attacker": [("blue", "Blue"), ("red", "Red")],
        "nation": [(name, _title(name)) for name in shipped("nations")],
        "rules": _RULES,
    }


def preview(game: Game) -> dict[str, Any]:
    scene = game.new_state()._scene()
    forces = [[unit for unit in scene.units if unit.side == side] for side in (0, 1)]
    return panels.setting(scene, []) | {
        "pieces": Painter().pieces(scene, scene, []),
        "forces": [
            f"{points_text(*army)} points, {sum(it.has_die for it in army)} order dice"
            for army in forces
        ],
    }


def _title(name: str) -> str:
    first, *rest = name.split("_")
    return " ".join([first.upper() if first == "us" else first.capitalize(), *rest])

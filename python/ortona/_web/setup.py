"""What a new game can be made of."""

import base64
import binascii
import functools
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ortona import _core
from ortona._base.arguments import CONFIGS, to_json
from ortona._base.kinds import MOST_FILE_BYTES, kind_of
from ortona._base.records import points_text
from ortona._errors import InputError
from ortona._model.game import Game
from ortona._model.loading import changed, load, mission_part, scenarios
from ortona._render import panels
from ortona._render.svg.pieces import Painter

_MOST_FILES = 32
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


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def from_base64(text: str, name: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except (binascii.Error, ValueError):
        raise InputError(f"{name}: it did not arrive whole") from None


class Files(Strict):
    files: dict[str, str] = Field({}, max_length=_MOST_FILES)  # By name, in base 64.

    def contents(self) -> dict[str, bytes]:
        contents = {name: from_base64(text, name) for name, text in self.files.items()}
        for name, content in contents.items():
            if len(content) > MOST_FILE_BYTES:
                raise InputError(
                    f"{name}: it is larger than the limit of {MOST_FILE_BYTES >> 20} MB"
                )
        return contents

    def kinds(self) -> dict[str, str]:
        return {name: kind_of(name, content) for name, content in self.contents().items()}


class Setting(Files):
    """Each part is a shipped name, or the name of one of `files`."""

    scenario: str
    armies: tuple[str | None, str | None] = (None, None)
    map: str | None = None
    mission: str | None = None
    zones: str | None = None
    deployment: str | None = None
    ruleset: str | None = None
    rules: dict[str, str] = {}

    def game(self) -> Game:
        def part(name: str | None) -> str | None:
            return f"./{name}" if name in self.files else name

        rules: dict[str, Any] = {
            key: {"true": True, "false": False}.get(value, value)
            for key, value in self.rules.items()
        }
        if self.ruleset:
            rules["extend"] = part(self.ruleset)
        blue, red = (part(army) or None for army in self.armies)
        document = changed(
            part(self.scenario) or "",
            blue=blue,
            red=red,
            map=part(self.map),
            mission=mission_part(part(self.mission), self.zones, self.deployment),
            rules=rules or None,
        )
        return Game(_core.load_sealed(CONFIGS, to_json(document), self.contents()))


def opponents() -> list[tuple[str, str]]:
    """Each agent that may play, and what the page calls it."""
    levels = [("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard"), ("best", "Best")]
    scripted = [
        ("greedy", "Greedy (scripted)"),
        ("tactician", "Tactician (scripted)"),
        ("mcts", "Search, with no network"),
    ]
    return [*levels, *scripted, ("random", "Random")]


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

"""The choice at hand as a question, and each of its options as an answer."""

from collections.abc import Mapping
from typing import Any

from ortona._base.records import Action, Unit
from ortona._base.scene import SIDES
from ortona._render.words import choices, names


def question(choice: str, context: Mapping[str, Any], actor: Unit | None) -> str:
    """`context` is what `_core.choice_context` gives."""
    blanks = dict(context)
    if actor:
        blanks |= {"unit": actor.name, "order": (actor.order or "").capitalize()}
    if context["other"]:
        blanks["other"] = names.unit(context, "other")
    kinds = dict.fromkeys(map(names.spaced, context["weapons"]))
    blanks["weapons"] = f" ({', '.join(kinds)})" if kinds else ""
    return str(choices.TEXTS[choice]["question"].format_map(blanks))


def label(choice: str, chooser: int, action: Action) -> str:
    """Such as "Go Down", "Assault MMG team" or "Inn (storey 2, room b)"."""
    moves = choice == "destination"
    match action.kind:
        case "word":
            return choices.answer(choice, action.name)
        case "spot":
            return names.place(action.name)
        case "opening":
            wall = names.opening({"opening": action.name})
            return f"Blow a mouse-hole in {wall}" if moves else names.capital(wall)
        case "unit":
            side, _, name = action.name.partition(":")
            return f"{'Board' if side == SIDES[chooser] else 'Assault'} {name}" if moves else name

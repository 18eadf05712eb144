"""The parts of the account, in order."""

from typing import Any

from ortona import _core
from ortona._base.scene import SIDES
from ortona._render.account.choice import choice
from ortona._render.account.forces import forces
from ortona._render.account.mission import mission, rules, standing
from ortona._render.account.notation import one_line
from ortona._render.account.sources import Sources
from ortona._render.account.table import table


def account(state: _core.State, facts: dict[str, Any], side: int) -> str:
    """What seldom changes comes first, so that a model's cache of a prefix can be used again.

    Every line starts with words of ours, and no text of a scenario can start another.
    """
    known = Sources(state, facts, side)
    parts = [
        [f"You command {SIDES[side]} in the battle: {facts['name']}."],
        rules(known),
        table(known),
        mission(known),
        forces(known),
        standing(known),
        choice(known),
    ]
    return "\n\n".join("\n".join(map(one_line, part)) for part in parts)

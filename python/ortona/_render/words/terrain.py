"""Words for mines and wire."""

from ortona._render.words.names import Descriptions, Event, unit


def _mines(event: Event) -> str:
    if event["exploded"]:
        return f"{unit(event)} sets off a mine."
    return f"{unit(event)} gets through the minefield, where {event['needed']}+ would set one off."


def _wire(event: Event) -> str:
    if event["crushed"]:
        return f"{unit(event)} crushes a section of wire."
    return f"{unit(event)} {'cuts a gap in' if event['gone'] else 'fails to cut'} the wire."


def _clearing(event: Event) -> str:
    if event["exploded"]:
        return f"{unit(event)} sets off a mine as it tries to lift it."
    return f"{unit(event)} {'clears' if event['gone'] else 'fails to clear'} the minefield."


DESCRIPTIONS: Descriptions = {"mines": _mines, "wire_cut": _wire, "mines_cleared": _clearing}

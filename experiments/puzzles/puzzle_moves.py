"""What a move is: the choices of one activation or reaction, until dice or the enemy come in.

A move is written "blue:Squad > advance > 13,7". A pattern may give alternatives, as in
"13,7 | 15,7", and may stop early to allow any ending.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

import ortona
from ortona import _core

Move = tuple[str, ...]
Actions = tuple[int, ...]

DONE = 0
NO_ROLLS = _core.Dice.given([])

_PHRASES = {
    "unit": "{}",
    "order": "order {}",
    "destination": "to {}",
    "facing": "facing {}",
    "target": "at {}",
    "aim_at": "into {}",
    "wall": "at {}",
    "smoke": "on {}",
    "gun": "on {}",
    "adjust": "token {}",
    "adjust_to": "to {}",
    "fall_back": "to {}",
    "snap": "snap to action {}",
    "place_order": "order {}",
    "next_order": "next {}",
}


def branches(
    state: _core.State, earlier: Actions = ()
) -> Iterator[tuple[Actions, _core.State, bool]]:
    """Every legal move, where it has led, and whether its last action still waits for dice."""
    for action in state.legal_actions():
        after, actions = state.copy(), (*earlier, action)
        needs_dice = after.step(action, NO_ROLLS, False)[0] != DONE
        if needs_dice or _has_ended(state, after):
            yield actions, after, needs_dice
        else:
            yield from branches(after, actions)


def ask(start: ortona.State, choose: Callable[[ortona.State], int | str]) -> Move:
    """The move that a player makes, choice by choice."""
    state, move = start.copy(), []
    while True:
        before, action = state.copy(), state.decode(choose(state))
        move.append(action.name)
        try:
            state.step(action, ortona.Dice(rolls=[]))
        except ortona.RollNeededError:
            return tuple(move)
        if _has_ended(before._native, state._native):
            return tuple(move)


def _has_ended(before: _core.State, after: _core.State) -> bool:
    if after.is_over or after.to_move != before.to_move:
        return True
    choice = after.choice  # A side's last unit is not asked for, so its order comes first.
    return choice in ("unit", "next_order") or (choice == "order" and before.choice != "unit")


def named(start: ortona.State, actions: Actions) -> Move:
    return tuple(map(start.action_name, actions))


def in_words(start: ortona.State, move: Move) -> str:
    """Such as "Squad, order advance, to 13,7, at MMG team"."""
    state, phrases = start.copy(), []
    for count, name in enumerate(move):
        if count:
            state.step(move[count - 1], ortona.Dice(rolls=[]))
        choice, kind = str(state.choice), state.decode(name).kind
        plain = choice.replace("_", " ") + ": {}"
        phrase = plain if name == "no" else _PHRASES.get(choice, plain)
        if kind == "unit":
            unit = state.unit(name)
            if choice == "destination":
                phrase = "board {}" if unit.side == state.to_move else "assault {}"
            phrases.append(phrase.format(unit.name))
        elif kind == "opening" and choice == "destination":
            phrases.append(f"mouse-hole {name}")
        elif kind == "word" and choice in ("target", "destination"):
            phrases.append(name.replace("_", " "))
        else:
            phrases.append(phrase.format(name.replace("_", " ") if kind == "word" else name))
    return ", ".join(phrases)


def parsed(text: str) -> Move:
    return tuple(part.strip() for part in text.split(">"))


def written(move: Move) -> str:
    return " > ".join(move)


def matches(move: Move, patterns: Sequence[str]) -> bool:
    return any(
        len(move) >= len(parts)
        and all(name in part.split(" | ") for name, part in zip(move, parts, strict=False))
        for parts in map(parsed, patterns)
    )


def patterns_of(verdicts: Mapping[Move, bool]) -> tuple[Move, ...]:
    """Few patterns that match the right moves and no others, given a verdict on every move."""
    if all(verdicts.values()):
        return ((),)
    if not any(verdicts.values()):
        return ()
    by_first: dict[str, dict[Move, bool]] = defaultdict(dict)
    for move, is_right in verdicts.items():
        by_first[move[0]][move[1:]] = is_right
    by_ending: dict[Move, list[str]] = defaultdict(list)
    for first, rests in by_first.items():
        for ending in patterns_of(rests):
            by_ending[ending].append(first)
    return tuple((" | ".join(firsts), *ending) for ending, firsts in by_ending.items())

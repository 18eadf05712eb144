"""The choices that a player settles once and for all, or leaves to the AI."""

from ortona._model.game import State
from ortona._render.words.choices import TEXTS
from ortona._render.words.names import capital, spaced

ASK, AI = "ask", "ai"
DEPLOYING = "deploy"
HELPER = "hard"  # The agent that choices are left to.

# Choices that are left to the AI together, under a title.
_GROUPS = {
    DEPLOYING: ("Deploy", ()),
    "tokens": ("Lay guns and place tokens", ("laying", "place_token")),
    "gunnery": ("Adjust, aim and fire guns", ("adjust", "adjust_to", "gun", "aim", "drift")),
}
_ALWAYS_ASKED = {"begin", "unit", "order", "destination"}
_ALWAYS_LISTED = [*_GROUPS, "facing", *(name for name, it in TEXTS.items() if it["title"])]


def kind_at(state: State) -> str | None:
    """The kind of the choice at hand, if it can be settled."""
    if state.choice is None or state.choice in _ALWAYS_ASKED:
        return None
    grouped = (name for name, (_, choices) in _GROUPS.items() if state.choice in choices)
    return next(grouped, DEPLOYING if state.turn == 0 else state.choice)


def answers_to(kind: str) -> list[str]:
    """It is empty for what is no kind."""
    if kind not in _GROUPS and (kind not in TEXTS or kind in _ALWAYS_ASKED):
        return []
    return [ASK, *(word for word in ("always", "never") if TEXTS.get(kind, {}).get(word)), AI]


def fixed_action(state: State, settings: dict[str, str]) -> str | None:
    answer = settings.get(state.choice or "")
    return TEXTS[state.choice or ""][answer] if answer in {"always", "never"} else None


def listed(settings: dict[str, str]) -> dict[str, str]:
    """The title of each kind that the page's settings show."""

    def title(kind: str) -> str:
        return (
            _GROUPS[kind][0] if kind in _GROUPS else TEXTS[kind]["title"] or capital(spaced(kind))
        )

    return {kind: title(kind) for kind in [*_ALWAYS_LISTED, *settings]}

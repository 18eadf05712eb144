"""A bot that takes any good shot, and otherwise makes for the objectives.

ortona match examples/bot.py:Rifleman greedy --scenario skirmish
"""

from ortona import Action, State, Unit

WORTH_A_SHOT = 0.8  # Expected kills.


class Rifleman:
    """Each decision goes to the legal action with the best score."""

    def act(self, state: State) -> Action:
        """Ties go to the lowest id, which for a reaction is "no"."""
        options = map(state.decode, state.legal_actions())
        unit = state.actor
        if unit is None:
            return next(options)
        if state.choice == "order":
            wishes = orders_for(state, unit)
            return min(options, key=lambda order: wishes.index(order.name))
        return max(options, key=lambda action: score(state, unit, action))


def orders_for(state: State, unit: Unit) -> list[str]:
    """Every order, best first."""
    if unit.position is not None:
        enemies = [other for other in state.units if other.side != unit.side and other.position]
        shot = max((state.odds(unit, enemy).mean_kills for enemy in enemies), default=0)
        if shot >= WORTH_A_SHOT or inches_to_go(state, unit.id) == 0:
            return ["fire", "ambush", "rally", "down", "advance", "run"]
    return ["advance", "run", "fire", "rally", "ambush", "down"]


def score(state: State, unit: Unit, action: Action) -> float:
    """Likes kills, and spots near an objective. It never assaults."""
    if state.choice == "target" and action.kind == "unit":
        return state.odds(unit, action.name).mean_kills
    if action.kind == "spot":
        return -inches_to_go(state, action.name)
    return -1000


def inches_to_go(state: State, place: str) -> float:
    """From a unit or spot to the edge of the nearest objective."""
    gaps = [state.distance(place, goal.position) - goal.radius for goal in state.objectives]
    return max(0, min(gaps, default=0))

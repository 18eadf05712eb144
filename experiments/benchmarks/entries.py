"""Counts the taps and drags that each turn of a quick game with miniatures takes."""

import argparse
import random
from collections import Counter
from statistics import fmean

import ortona
from ortona._web.play import saved, shortcuts
from ortona._web.play.gestures import Drop
from ortona._web.play.outcomes import Outcome, Stage
from ortona._web.play.session import Session


def fair_result(stage: Stage, chance: random.Random) -> Outcome:
    return chance.choices(stage.outcomes, [it.times for it in stage.outcomes])[0]


def reported(session: Session, stage: Stage, result: Outcome) -> tuple[Session, int]:
    usual = stage.matching(result.label, {}).details
    unusual = {name: it for name, it in result.details.items() if usual.get(name) != it}
    return session.report(result.label, unusual), 1 + len(unusual)


def dragged(session: Session) -> Session | None:
    """The adviser's activation, if one drag gives it."""
    state = session.state
    plan = ortona.advise(state, count=1, samples=6).options[0]
    place = plan.target if plan.order == "fire" else plan.destination
    found = state._scene().locate(place) if place and state.unit(plan.unit).position else None
    if found is None:
        return None
    try:
        return session.drag(plan.unit, Drop(*found, onto=place if ":" in str(place) else None))
    except ortona.InputError:
        return None


def entered(session: Session, chance: random.Random) -> tuple[Session, int]:
    """After what the player does next, with the entries that it took."""
    state, stage = session.state, session.stage
    result = fair_result(stage, chance) if stage else None
    answer = "" if session.pending else state.action_name(ortona.agent("policy").act(state))
    further = shortcuts.past_the_usual(session)
    if further and further[1].stage and (result.label if result else answer) in {"Passed", "no"}:
        return reported(further[1], further[1].stage, fair_result(further[1].stage, chance))
    if stage and result:
        return reported(session, stage, result)
    if session.pause:
        sides, count = session.pause["sides"], session.pause["together"]
        return session.roll([chance.randint(1, sides) for _ in range(count)]), 1
    after = dragged(session) if state.choice in {"unit", "order"} else None
    return after or session.act(answer, repeats=state.choice == "target"), 1


def entries_by_turn(scenario: str, page_rolls: list[str], seed: int) -> list[int]:
    session = saved.begun(ortona.load(scenario), ["human", "hard"], seed, {}, real_dice=True)
    session = session.quicken(is_quick=True, page_rolls=page_rolls).stand(0, "deploy", "ai")
    chance = random.Random(seed)
    entries: Counter[int] = Counter()
    while not session.state.is_over:
        turn = session.state.turn
        session, count = (session.advance(), 0) if session.machine else entered(session, chance)
        entries[turn] += count
    return [count for turn, count in entries.items() if turn > 0]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", default="village")
    parser.add_argument("--games", type=int, default=6)
    asked = parser.parse_args()
    for who, rolls in (("The player", ["bag"]), ("The page", ["bag", "ai"])):
        games = (entries_by_turn(asked.scenario, rolls, seed) for seed in range(asked.games))
        turns = [count for game in games for count in game]
        print(f"{who} rolls for the AI: {fmean(turns):.0f} a turn, and at most {max(turns)}")

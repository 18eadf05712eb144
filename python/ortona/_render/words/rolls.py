"""Words for what a roll is for, and for how its score comes about."""

from ortona._render.words.names import Event, capital, spaced

PURPOSES = {
    "order_test": "the order test",
    "morale_test": "the morale test",
    "rally": "the pins that it sheds",
    "late_fire": "firing from Ambush as the turn ends",
    "nerve": "shedding a pin with the enemy near",
    "new_leader": "a new leader",
    "green": "what their first loss does to green troops",
    "ram": "the ram",
    "fubar": "the FUBAR chart",
    "loss_test": "the test for losses",
    "officer_loss": "the loss of an officer",
    "hit": "hits",
    "blast_hits": "the shell's number of hits",
    "burst": "the storey that the shell bursts on",
    "flame_hits": "the flames' number of hits",
    "pins": "pins",
    "damage": "damage",
    "exceptional": "exceptional damage",
    "save": "a save",
    "penetration": "penetration",
    "vehicle_damage": "the vehicle damage chart",
    "assault": "close combat",
    "volley": "the volley's casualties",
    "back_blast": "the back blast",
    "bail_out": "bailing out",
    "regroup": "the distance to regroup",
    "fuel": "the flamethrower's fuel",
    "ignition": "setting the building alight",
    "extra_turn": "an extra turn",
    "smoke": "the smoke",
    "drift_direction": "the direction of drift",
    "drift_distance": "the distance of drift",
    "barrage": "the barrage",
    "air_strike": "the air strike",
    "aircraft": "the kind of aircraft",
    "hold_fire": "holding fire",
    "flak": "flak",
    "bombard": "the bombardment",
    "cover_save": "cover saves",
    "turret_jam": "a jammed turret",
    "mines": "the minefield",
    "wire": "cutting the wire",
    "set_up": "the number of objectives",
    "bombardment": "the preparatory bombardment",
    "demolition": "destroying the base",
}
_MODIFIERS = {"nco_lost": "NCO lost", "target_down": "target Down", "task": "for the task"}


def purpose(name: str) -> str:
    return PURPOSES.get(name, spaced(name))


def reckoning(event: Event) -> str:
    """For a salvo or a test, such as "3+ to hit, -1 long range, -1 cover"."""
    if "base" not in event:
        return ""
    start = f"{event['base']}+ to hit" if event["event"] == "salvo" else f"Morale {event['base']}"
    parts = [
        f"{amount:+} {_MODIFIERS.get(why, spaced(why))}".replace("-", "\N{MINUS SIGN}", 1)
        for why, amount in event["modifiers"].items()
    ]
    return ", ".join([start, *parts])


def score(needed: int) -> str:
    return "6 and 6 again" if needed > 6 else f"{needed}+"


def salvo(event: Event) -> str:
    """One that is yet to be rolled."""
    weapon = capital(spaced(event["weapon"] or "close_attack"))
    if not event["needed"]:
        return f"{weapon}: hits without a roll"
    return f"{weapon}: {event['dice']} \N{MULTIPLICATION SIGN} {score(event['needed'])}"

"""The question that each choice puts to a player, and the words for its answers."""

from ortona import _core
from ortona._render.words.names import capital, spaced

# By choice, as its rule gives them: the question, labels for answers, and standing answers.
TEXTS = _core.choice_texts()
ORDERS = {
    "fire": "Shoot, without moving.",
    "advance": "Move, and then shoot at \N{MINUS SIGN}1.",
    "run": "Move twice as far, enter a building or assault.",
    "ambush": "Shoot when an enemy moves.",
    "rally": "Shed pins.",
    "down": "Keep low, and be harder to harm.",
}

_WORDS = {
    "nco": "NCO",
    "anti_tank": "Anti-tank man",
    "spread": "Spread through the rooms",
    "exit": "Leave the table",
    "breach": "Shoot at a wall",
    "shell": "Fire HE",
    "smoke": "Fire smoke",
    "gas": "Fire gas",
    "barrage": "Call the barrage",
    "smoke_barrage": "Call for smoke",
    "air_strike": "Call an air strike",
    "lay_charge": "Lay the demolition charge",
    "adjust": "Adjust a token",
    "aim_left": "Direction \N{MINUS SIGN}1",
    "aim_right": "Direction +1",
    "aim_shorter": '1" shorter',
    "aim_longer": '1" longer',
}


def answer(choice: str, word: str) -> str:
    labels: dict[str, str] = TEXTS[choice]["labels"] if choice else {}
    usual = capital(word.replace("h_", "h-") if word.endswith(("east", "west")) else spaced(word))
    return (_WORDS | labels).get(word, usual)

"""The question that each choice puts to a player, and the words for its answers."""

from ortona._render.words.names import capital, spaced

QUESTIONS = {
    "deploy_unit": "Choose a unit to deploy.",
    "deploy_spot": "Where does {unit} deploy?",
    "unit": "Your die is drawn. Choose a unit.",
    "order": "What is the order for {unit}?",
    "destination": "Where does {unit} go?",
    "facing": "Which way does {unit} face?",
    "target": "Choose a target for {unit}{weapons}.",
    "trajectory": "Does {unit} fire directly or indirectly at {other}?",
    "ambush": "{other} moves in sight of {unit}. Spring the ambush?",
    "go_down": "{other} is about to shoot at {unit}. Go Down, and give up its order?",
    "defensive_fire": "{other} charges {unit}. Fire first, and give up its order?",
    "casualty": "Exceptional damage: which man of {other} falls?",
    "friendly_fire": "FUBAR! Which of its friends does {unit} shoot at?",
    "regroup": '{unit} has won, and may regroup up to {amount}".',
    "keep_order": "Does {unit} keep its {order} order for the next turn?",
    "aim_at": "Which part of {other} does {unit} aim at?",
    "escape": "{other} is about to shoot at {unit}. Where does it escape to?",
    "barricade": "{unit} may barricade an opening.",
    "wall": "Which wall does {unit} shoot at?",
    "smoke": "Where does {unit} lay smoke?",
    "barrage": "Where does {unit} call the barrage?",
    "stray_barrage": "The barrage of {unit} goes astray. Where does it fall?",
    "laying": "Will {unit} fire directly or indirectly in this turn?",
    "place_token": "Place a blast token for {unit}.",
    "adjust": "{unit} may adjust a blast token. Which?",
    "adjust_to": "Where does the token move to?",
    "gun": "What does {unit} fire at?",
    "aim": 'The drift roll is {drift[0]}, for {drift[1]}". Spend an aim token of {unit}?',
    "drift": "The shell of {unit} goes wild. Which way does it drift?",
    "react": "A shell is coming down on {unit}. What does it do?",
    "fall_back": "Where does {unit} fall back to?",
}
# For the choices that may be answered once and for all.
SETTINGS = {
    "go_down": "Go Down when shot at",
    "ambush": "Spring ambushes",
    "defensive_fire": "Fire at a charge",
    "keep_order": "Stay Down or in Ambush",
    "react": "Go Down under a shell",
    "escape": "Escape with recce vehicles",
    "barricade": "Barricade",
    "deploy": "Deploy for me",
}
ORDERS = {
    "fire": "Shoot, without moving.",
    "advance": "Move, and then shoot at \N{MINUS SIGN}1.",
    "run": "Move twice as far, enter a building or assault.",
    "ambush": "Shoot when an enemy moves.",
    "rally": "Shed pins.",
    "down": "Be harder to hit.",
}

_ANSWERS = {
    "go_down": {"yes": "Go Down", "no": "Stand"},
    "ambush": {"yes": "Fire", "no": "Wait"},
    "defensive_fire": {"yes": "Fire", "no": "Hold fire"},
    "keep_order": {"yes": "Keep it", "no": "Return the die"},
    "react": {"down": "Go Down", "no": "Stand"},
    "escape": {"no": "Stay"},
    "barricade": {"no": "Done"},
    "adjust": {"no": "Leave them"},
    "aim": {"no": "Let it fall"},
}
_WORDS = {
    "nco": "NCO",
    "anti_tank": "Anti-tank man",
    "spread": "Spread through the rooms",
    "exit": "Leave by the far edge",
    "breach": "Shoot at a wall",
    "shell": "Fire HE",
    "smoke": "Fire smoke",
    "gas": "Fire gas",
    "barrage": "Call the barrage",
    "adjust": "Adjust a token",
    "aim_left": "Direction \N{MINUS SIGN}1",
    "aim_right": "Direction +1",
    "aim_shorter": '1" shorter',
    "aim_longer": '1" longer',
}


def answer(choice: str, word: str) -> str:
    usual = capital(word.replace("h_", "h-") if word.endswith(("east", "west")) else spaced(word))
    return (_WORDS | _ANSWERS.get(choice, {})).get(word, usual)

"""Networks play in a process that can import neither torch nor the trainer."""

import subprocess
import sys

PROGRAM = """
import sys
sys.modules["torch"] = sys.modules["ortona._neural"] = None  # Importing either now fails.
import ortona
from ortona._training import train
from ortona._web import app

game = ortona.load("skirmish")
state, dice, opener = game.new_state(), ortona.Dice(seed=1), ortona.agent("tactician")
while state.choice != "unit":
    state.step(opener.act(state), dice)
for name in ("policy", "zero", "easy", "normal", "hard", "best"):
    assert ortona.agent(name).act(state) in state.legal_actions()
assert ortona.advise(state, count=2, samples=2).adviser == "zero"
assert ortona.match("zero:sims=4", "easy", "skirmish", games=2).games
assert "best" in app.OPPONENTS
"""


def test_every_network_agent_plays_and_advises() -> None:
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr

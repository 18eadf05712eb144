"""The built-in agents."""

import importlib
from pathlib import Path

from ortona import _core
from ortona._arguments import CONFIGS, checked_seed
from ortona._errors import InputError
from ortona._state import State

_NEURAL_AGENTS = ("policy", "zero")
_DEFAULT_WEIGHTS = str(Path(CONFIGS, "weights", "default.safetensors"))


class Agent:
    """A player. It is never given the dice. Get one from `agent`."""

    def __init__(self, spec: str, seed: int) -> None:
        self._spec = spec
        self._native = _core.Agent(maker_of(spec), checked_seed(seed))

    def act(self, state: State) -> int:
        """Chooses one of the state's legal actions, and leaves the state as it is."""
        return self._native.act(state._native)

    def __repr__(self) -> str:
        return f"<Agent {self._spec}>"


def agent(spec: str, *, seed: int = 0) -> Agent:
    """Makes an agent: random, greedy, tactician, mcts, policy or zero.

    Options follow a colon, as in "mcts:sims=400" or "zero:weights=best.safetensors,sims=64".
    """
    return Agent(spec, seed)


def import_neural() -> None:
    """Makes `ortona._neural` ready to use."""
    try:
        # First, so that the extension finds the libtorch that Python's torch loaded.
        importlib.import_module("torch")
        importlib.import_module("ortona._neural")
    except ImportError as error:
        raise InputError(
            f"policy, zero and training need Ortona built with torch: {error}"
        ) from None


def maker_of(spec: str) -> _core.AgentMaker:
    if not isinstance(spec, str):
        raise InputError(f'expected the name of an agent, such as "tactician", not {spec!r}')
    if spec.partition(":")[0].strip().lower() not in _NEURAL_AGENTS:
        return _core.AgentMaker(spec)
    import_neural()
    from ortona._neural import find_agent

    return find_agent(spec, _DEFAULT_WEIGHTS)

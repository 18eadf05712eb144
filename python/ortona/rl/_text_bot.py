"""A function from a prompt to an answer, as a bot."""

import copyreg
import functools
from collections.abc import Callable
from typing import ClassVar

from ortona._base.arguments import whole
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import State
from ortona.rl._dialogue import Ask, Asking, Dialogue, Question

Respond = Callable[[str], object]


class _PicklesAsCall(type):
    """Of a class that `text_bot` made, which no module has by name."""


class TextBot(metaclass=_PicklesAsCall):
    """Plays one game at a time. `text_bot` makes a subclass for each function."""

    respond: ClassVar["staticmethod[[str], object]"]
    asking: ClassVar[Asking]
    retries: ClassVar[int]

    def __init__(self, seed: int = 0) -> None:
        self._dialogue = Dialogue(self.asking, seed)

    def act(self, state: State) -> int:
        """Chooses a legal action, and asks the function if it has to."""
        if state.is_over:
            raise InputError("the game is over, so there is nothing to decide")
        question = self._dialogue.next(state)
        if not isinstance(question, Question):
            return question
        prompt, remark = question.prompt, ""
        for _ in range(1 + self.retries):
            answer = self.respond(prompt + remark)
            try:
                return self._dialogue.take(question, answer)
            except IllegalActionError as error:
                cause = str(error)
            remark = f"\nYour last answer was refused: {cause}. Answer again."
        raise IllegalActionError(f"{type(self).__name__}: {cause}")


def text_bot(
    function: Respond, *, shortlist: int = 8, ask: Ask = "activations", retries: int = 2
) -> type[TextBot]:
    """The class of a bot that puts the prompts of `text_env` to a function, such as a model's.

    Args:
        function: From a prompt to an answer, as `text_env` takes one.
        shortlist: The most activations, or places, in a list.
        ask: "activations" leaves deployment and reactions to the tactician. "everything" does not.
        retries: How often a refused answer is asked for again, with the cause. After that the bot
            raises `IllegalActionError`.
    """
    if not callable(function):
        raise InputError(f"text_bot takes a function from a prompt to an answer, not {function!r}")
    members = {
        "respond": staticmethod(function),
        "asking": Asking(shortlist, ask),
        "retries": whole("retries", retries, 0, 100),
        "__module__": __name__,
    }
    made: type[TextBot] = type(getattr(function, "__name__", "TextBot"), (TextBot,), members)
    return made


def _reduce(bot: type[TextBot]) -> str | tuple[Callable[..., object], tuple[object, ...]]:
    if "respond" not in vars(bot):
        return bot.__qualname__
    return functools.partial(text_bot, **vars(bot.asking), retries=bot.retries), (bot.respond,)


copyreg.pickle(_PicklesAsCall, _reduce)  # type: ignore[arg-type]

"""All that the page can do with one game, by name. A server or a notebook answers these."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field, ValidationError

from ortona._errors import InputError
from ortona._web.play import hints, odds, shortcuts, undoing
from ortona._web.play.gestures import Drop
from ortona._web.play.session import Session
from ortona._web.play.view import View
from ortona._web.strict import Strict, first_fault


class Change(Strict):
    """It names the revision that the page saw."""

    revision: int

    def applied(self, session: Session) -> Session:
        raise NotImplementedError

    def _keys(self) -> dict[str, Any]:
        return self.model_dump(exclude={"revision"}, exclude_none=True)


class Act(Change):
    action: str = Field(max_length=400)
    repeats: bool = False

    def applied(self, session: Session) -> Session:
        return session.act(self.action, repeats=self.repeats)


class Drag(Change):
    unit: str
    at: tuple[float, float]
    storey: int | None = None
    onto: str | None = None

    def applied(self, session: Session) -> Session:
        return session.drag(self.unit, Drop(self.at, self.storey, self.onto))


class Advance(Change):
    def applied(self, session: Session) -> Session:
        return session.advance()


class Roll(Change):
    dice: list[int] | None = Field(None, max_length=400)  # Without them, the page rolls.

    def applied(self, session: Session) -> Session:
        return session.let_roll() if self.dice is None else session.roll(self.dice)


class Report(Change):
    words: str = Field(max_length=200)
    details: dict[str, str] = Field({}, max_length=8)
    is_further: bool = False  # It is of the shot that follows the usual answer.

    def applied(self, session: Session) -> Session:
        if self.is_further:
            if not (further := shortcuts.past_the_usual(session)):
                raise InputError("no shot follows this")
            session = further[1]
        return session.report(self.words, self.details)


class Back(Change):
    def applied(self, session: Session) -> Session:
        return undoing.back(session)


class Undo(Change):
    def applied(self, session: Session) -> Session:
        return undoing.undo(session)


class Standing(Change):
    side: Literal[0, 1]
    choice: str
    answer: str

    def applied(self, session: Session) -> Session:
        return session.stand(self.side, self.choice, self.answer)


class Quicken(Change):
    is_quick: bool
    page_rolls: list[Literal["bag", "ai"]]

    def applied(self, session: Session) -> Session:
        return session.quicken(**self._keys())


class Correct(Change):
    unit: str
    at: tuple[float, float] | None = None
    storey: int | None = None
    facing: str | None = None
    figures: int | None = None
    pins: int | None = None

    def applied(self, session: Session) -> Session:
        return session.correct(self._keys())


class Overrule(Change):
    unit: str
    target: str
    sight: bool
    cover: str | None = None
    range: float | None = None

    def applied(self, session: Session) -> Session:
        return session.overrule(self._keys())


class Question(Strict):
    def answer(self, session: Session, view: View) -> object:
        raise NotImplementedError


class Look(Question):
    x: float = Field(ge=0, le=200)
    y: float = Field(ge=0, le=200)
    storey: int | None = None

    def answer(self, session: Session, view: View) -> object:
        return odds.look(session.seen, self.x, self.y, self.storey)


class Hint(Question):
    def answer(self, session: Session, view: View) -> object:
        return hints.hints(session)


class Moment(Question):
    at: int = Field(ge=0)

    def answer(self, session: Session, view: View) -> object:
        return view.moment(session, self.at)


class Review(Question):
    def answer(self, session: Session, view: View) -> object:
        return view.review(session)


def change(name: str, body: Mapping[str, Any]) -> Change:
    asked: Change = _read(Change, name, body)
    return asked


def question(name: str, query: Mapping[str, Any]) -> Question:
    asked: Question = _read(Question, name, query)
    return asked


def _read(base: type[Strict], name: str, keys: Mapping[str, Any]) -> Any:  # noqa: ANN401
    kinds = {kind.__name__.lower(): kind for kind in base.__subclasses__()}
    if name not in kinds:
        raise InputError("a game has no such command")
    try:
        return kinds[name].model_validate(keys)
    except ValidationError as error:
        raise InputError(first_fault(error.errors())) from None

"""The table as a widget, for Jupyter and other notebooks. It needs `ortona[notebook]`.

from ortona.notebook import Table

table = Table("skirmish", red="hard")
table  # Play in the cell's output, and then look at table.state.
"""

import dataclasses
import functools
import json
import secrets
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from ortona._arena.entrants import Entrant, Player, entrant
from ortona._base.arguments import Part, checked_seed, whole
from ortona._base.extras import needing
from ortona._errors import InputError
from ortona._model.game import Game, State
from ortona._model.loading import as_game
from ortona._render import bundle
from ortona._research.replay import Replay

with needing("notebook"):
    import anywidget
    import traitlets

    from ortona._web.play import commands, saved
    from ortona._web.play.guests import Seats
    from ortona._web.play.session import HUMAN, Session
    from ortona._web.play.view import View

__all__ = ["Table"]


class Table(anywidget.AnyWidget):
    """The table of `ortona play`, in a cell. The game is kept in the kernel, and not on disk.

    Args:
        start: A scenario, a `Game` or a `State` to play from, or a `Replay` to step through.
        blue: "human", or any player that `match` takes.
        red: Likewise.
        seed: Decides the dice. By default they differ each time.
        height: In pixels.
    """

    _esm = bundle.FILES / "widget.js"
    _page = traitlets.Unicode().tag(sync=True)
    height = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        start: Game | State | Replay | Part = "skirmish",
        blue: Player = HUMAN,
        red: Player = "normal",
        *,
        seed: int | None = None,
        height: int = 640,
    ) -> None:
        self._guests: dict[str, Entrant] = {}
        self._players: list[str] = []
        for player in (blue, red):
            guest = None if isinstance(player, str) and player == HUMAN else entrant(player)
            name = guest.name if guest else HUMAN
            name += " 2" * (guest is not None and name in [HUMAN, *self._players])
            self._guests |= {name: guest} if guest else {}
            self._players.append(name)
        self._seed = secrets.randbits(64) if seed is None else checked_seed(seed)
        self._moment: int | None = None
        self._view = View()
        if isinstance(start, Replay):
            self._session = saved.read(json.dumps(start._data), start._source, {})
            # An agent whose game is unfinished would play on by itself.
            players = list(start.players) if self._session.state.is_over else [HUMAN] * 2
            recorded = self._session.header | {"players": players}
            self._session = dataclasses.replace(self._session, header=recorded)
            self._moment = 0
        else:
            self._session = self._begun(start if isinstance(start, State) else as_game(start))
        self._is_replay = self._moment is not None
        super().__init__(_page=_page(), height=whole("height", height, 200, 10_000))
        self.on_msg(self._hear)

    @property
    def state(self) -> State:
        """A copy of the state on show, with both sides' secrets. Setting it starts a game there."""
        if self._moment is None:
            return self._session.state.copy()
        return self._session.rewound(saved.steps_until(self._session, self._moment)).state.copy()

    @state.setter
    def state(self, state: State) -> None:
        if not isinstance(state, State):
            raise InputError(f"expected a State, such as game.position(...), not {state!r}")
        self._go_on(self._begun(state))

    @property
    def moment(self) -> int | None:
        """How many activations in it is looking, or None for the present. It can be set."""
        return self._moment

    @moment.setter
    def moment(self, moment: int | None) -> None:
        most = self._view.of(self._session)["moments"]
        self._moment = None if moment is None else whole("moment", moment, 0, most)
        self.send({})

    @property
    def replay(self) -> Replay:
        """The game so far."""
        return Replay(json.dumps(saved.replay_of(self._session)), "this game")

    def _begun(self, start: Game | State) -> Session:
        game = start.game if isinstance(start, State) else start
        session = saved.begun(game, self._players, self._seed, self._guests, real_dice=False)
        if isinstance(start, State) and start != game.new_state():
            event = {"event": "correction"}
            session = session.rewound(0).edited(start.copy(), event, by_hand=False).settled()
        return session

    def _go_on(self, session: Session) -> None:
        header = session.header | {"players": self._players}
        self._session = dataclasses.replace(
            session, header=header, revision=self._session.revision + 1, seats=Seats(self._guests)
        )
        self._view, self._moment, self._is_replay = View(), None, False
        self.send({})

    def _hear(self, _: object, message: dict[str, Any], __: object) -> None:
        status, answer = 500, {"error": "the kernel has met a fault"}
        try:
            status, answer = 200, self._answer(message["path"], message.get("body"))
        except InputError as error:
            status, answer = 400, {"error": str(error)}
        finally:
            self.send(
                {key: message[key] for key in ("id", "view")} | {"status": status, "answer": answer}
            )

    def _answer(self, path: str, body: dict[str, Any] | None) -> Any:  # noqa: ANN401
        url = urlsplit(path)
        name = url.path.removeprefix("games/notebook").strip("/")
        if name == "present":
            self.moment = self._view.of(self._session)["moments"] if self._is_replay else None
        elif name == "branch" and body:
            self._go_on(saved.branch(self._session, int(body["moment"])))
        elif body is not None:
            change = commands.change(name, body)
            if self._is_replay or change.revision != self._session.revision:
                raise InputError(
                    "the game has moved on, or is a replay: play on from a moment of it"
                )
            changed = change.applied(self._session)
            self._session = dataclasses.replace(changed, revision=change.revision + 1)
            self._moment = None
        elif name:
            question = commands.question(name, dict(parse_qsl(url.query)))
            self._moment = question.at if isinstance(question, commands.Moment) else self._moment
            return question.answer(self._session, self._view)
        return self._view.of(self._session) | {"looks_at": self._moment}


@functools.cache
def _page() -> str:
    head = bundle.head("notebook", ["table.css", "forms.css", "game.css"])
    game = bundle.read("index.html").split("<!-- game -->")[1]
    script = '<script type="module">import "notebook";</script>'
    return f'<!doctype html><html lang="en"><head>{head}</head><body>{game}{script}</body></html>'

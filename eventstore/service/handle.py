"""A game as the front end gets it. No secret of a game in play comes out except in a view."""

from engine.game.commands import Command
from engine.game.decide import decide
from engine.game.decide.clock import deadline
from engine.game.ended import EndedGame, ended_view
from engine.game.phase import Phase
from engine.game.view import View, view
from engine.places import Places, Player
from engine.refusals import Refusal
from eventstore.log.projector import Game
from eventstore.log.records import GameRecord


class GameHandle:
    """Read-only, and of one moment: it does not follow later commands."""

    __slots__ = ("_game",)

    def __init__(self, game: Game) -> None:
        self._game = game

    @property
    def id(self) -> str:
        return self._game.record.id

    @property
    def record(self) -> GameRecord:
        return self._game.record

    @property
    def phase(self) -> Phase:
        return self._game.state.phase

    @property
    def period(self) -> str:
        return self._game.state.period

    @property
    def queue(self) -> Places:
        return self._game.state.lobby.queue

    @property
    def players(self) -> Places:
        return self._game.state.players

    @property
    def places(self) -> Places:
        """All that an answer or a claim can name."""
        return self._game.state.places

    @property
    def dealt(self) -> bool:
        return bool(self._game.state.dealt)

    @property
    def ends_at(self) -> int | None:
        """When the period's time is up. None in a lobby, and until its clock starts."""
        return self._game.state.clock.ends_at

    @property
    def awaits_delivery(self) -> bool:
        """Whether it goes on only once its table has the message of this period."""
        return self.phase.ended or deadline(self._game.state) is None

    def seats(self, user: int | None) -> bool:
        return self.record.alias_of(user) in self.players

    def view(self, viewer: Player | None = None) -> View:
        """What that player may know, or with no viewer what the whole table may."""
        return view(self._game.state, viewer)

    def refusal_of(self, command: Command) -> Refusal | None:
        """A dry run. Only for a command whose refusal tells no secret, as one at night would."""
        result = decide(self._game.state, command)
        return result if isinstance(result, Refusal) else None

    def revealed(self) -> EndedGame:
        """All of a game that has ended. Raises ValueError for one in play."""
        return ended_view(self._game.state)

    @property
    def head(self) -> str:
        """The hash of an ended game's last entry. In play it would show when a secret is added."""
        if not self.phase.ended:
            raise ValueError("a game in play still has secrets")
        return self._game.head

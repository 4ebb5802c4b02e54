"""One update being handled, and all that a handler can do about it."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from cachetools import TTLCache
from telegram import Bot, ChatMember
from telegram.error import BadRequest, Forbidden

from bot.delivery.drafts import Drafts
from bot.delivery.group_panels import GroupPanels
from bot.delivery.popups import Popups
from bot.delivery.presenter import Presenter
from bot.delivery.replays import Replays
from bot.delivery.replies import Address, Replies
from bot.intake.incoming import Incoming
from bot.intake.labels import LONGEST_NAME, new_label
from bot.intake.typed import UnknownWord, place_names, read_places
from bot.locales import Words, words
from bot.runtime.config import Config
from bot.runtime.loop_time import loop_time
from bot.runtime.workers import Workers
from bot.screens.answers import NO_GAME, OLD_GAME, UNKNOWN_BUTTON, answer_to, remedy
from bot.screens.guide import new_game_keys
from bot.screens.markup import isolated, visible
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, Screen, read_press
from engine.game.commands import ByPlayer, Claim, Command
from engine.game.view import View
from engine.places import Place
from engine.refusals import Why
from engine.settings import SECOND
from eventstore.concurrency.tasks import Tasks
from eventstore.service.games import Outcome, Sender
from eventstore.service.handle import GameHandle
from eventstore.service.lobbies import Newcomer
from eventstore.service.service import Service


@dataclass(frozen=True)
class Dependencies:
    """What handlers work with."""

    bot: Bot
    config: Config
    service: Service
    presenter: Presenter
    replies: Replies
    popups: Popups
    replays: Replays
    panels: GroupPanels
    drafts: Drafts
    workers: Workers
    tasks: Tasks
    just_greeted: TTLCache[int, None] = field(
        default_factory=lambda: TTLCache(1000, ttl=10, timer=loop_time)
    )


class Refused(Exception):
    """Ends a handler with a short answer that says what to do instead."""

    def __init__(self, text: str, keyboard: Keyboard = ()) -> None:
        super().__init__()
        self.screen = Screen(text, keyboard)


class Deferred(Exception):
    """The handler has slow work ahead. It is run again in the background, off the poll's path."""

    def __init__(self, *, outlasts_crash: bool) -> None:
        super().__init__()
        self.outlasts_crash = outlasts_crash


class Request:
    def __init__(
        self, deps: Dependencies, incoming: Incoming, group: int, say: Words, *, in_background: bool
    ) -> None:
        self.deps = deps
        self.service = deps.service
        self.games = deps.service.games
        self.incoming = incoming
        self.group = group
        """Means nothing in a private chat."""
        self.say = say
        self.here = Address(incoming.chat, incoming.topic)
        self.answered = False
        self.receipted = False
        self._in_background = in_background

    @property
    def user(self) -> int:
        return self.require_user()

    def require_user(self) -> int:
        """Refuses a sender who is anonymous."""
        if self.incoming.user is None:
            text = self.say(
                "I cannot tell who you are while you are anonymous. Tap a button instead."
            )
            raise Refused(text, () if self.game_here() else new_game_keys(self.say))
        return self.incoming.user

    @property
    def sender(self) -> Sender:
        return Sender(self.incoming.user, self.incoming.receipt)

    @property
    def newcomer(self) -> Newcomer:
        label = partial(new_label, self.say, self.incoming.name)
        return Newcomer(self.user, label, self.incoming.receipt, self.incoming.username)

    def arg(self, index: int = 0) -> str:
        if index >= len(self.incoming.args):
            raise Refused(self.say(UNKNOWN_BUTTON))
        return self.incoming.args[index]

    def number(self, index: int = 0) -> int:
        if not (self.arg(index).isascii() and self.arg(index).isdigit()):
            raise Refused(self.say(UNKNOWN_BUTTON))
        return int(self.arg(index))

    def one_of(self, allowed: Any, index: int = 0) -> str:
        if self.arg(index) not in allowed:
            raise Refused(self.say(UNKNOWN_BUTTON))
        return self.arg(index)

    def game_here(self) -> GameHandle | None:
        return self.games.at_table(self.group, self.incoming.topic)

    async def game(self) -> GameHandle:
        """The game in play that the button belongs to, or that is at this table."""
        if self.incoming.kind != "tap" and not self.incoming.game:
            if game := self.game_here():
                # If the command is deferred, it must not find a later game at this table.
                self.incoming.game = game.id
                return game
            raise Refused(self.say(NO_GAME), new_game_keys(self.say))
        game = self.games.get(self.incoming.game)
        if game is None or game.phase.ended or not self.may_see(game):
            raise self._game_is_over()
        await self.speak_like(game)
        return game

    def _game_is_over(self) -> Refused:
        return Refused(self.say(OLD_GAME), () if self.incoming.private else new_game_keys(self.say))

    def may_see(self, game: GameHandle) -> bool:
        if self.incoming.private:
            return game.seats(self.incoming.user)
        return game.record.group == self.group

    async def speak_like(self, game: GameHandle) -> None:
        if self.incoming.private:
            self.say = words((await self.service.groups.get(game.record.group)).language)

    def roster(self, game: GameHandle) -> Roster:
        return Roster(self.say, game.record)

    def places_typed(self, game: GameHandle) -> tuple[Place, ...]:
        roster = self.roster(game)
        try:
            return read_places(self.incoming.text, place_names(roster, game))
        except UnknownWord as unknown:
            names = {"word": isolated(unknown.word), "players": roster.names(game.players)}
            text = self.say("I do not know “{word}”. The players are {players}.", **names)
            raise Refused(text) from None

    def view(self, game: GameHandle) -> View:
        return game.view(game.record.alias_of(self.incoming.user))

    def defer(self, *, outlasts_crash: bool = True) -> None:
        """A request that only shows something need not outlast a crash, and so is not stored."""
        if not self._in_background:
            raise Deferred(outlasts_crash=outlasts_crash)

    async def is_admin(self) -> bool:
        if self.incoming.user is None:
            return self.incoming.anonymous_admin
        self.defer()
        bot, chat, user = self.deps.bot, self.incoming.chat, self.incoming.user
        # The first call is only promised to work for a bot that is an admin itself.
        with suppress(BadRequest, Forbidden):
            member = await bot.get_chat_member(chat, user)
            return member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
        with suppress(BadRequest, Forbidden):
            return any(admin.user.id == user for admin in await bot.get_chat_administrators(chat))
        return False

    async def acts_as_admin(self, game: GameHandle, *, players_may: bool = False) -> bool:
        """Telegram is asked only where the sender's own seat does not give them the right."""
        me = game.record.alias_of(self.incoming.user)
        if me == game.view().host or (players_may and me in game.players):
            return False
        return await self.is_admin()

    async def send(self, game: GameHandle, kind: type[ByPlayer], /, **fields: Any) -> Outcome:
        """Publish a command in the name of whoever sent the update, and answer them."""
        outcome = await self.games.send(game.id, self.sender, kind, **fields)
        self.refresh_panels(game)
        return self.acknowledge(outcome)

    def refresh_panels(self, game: GameHandle) -> None:
        self.deps.presenter.refresh_panels(game.id, game.record.alias_of(self.incoming.user))

    def acknowledge(self, outcome: Outcome | None) -> Outcome:
        """Answer the sender of a command. No outcome means that its game was no longer open."""
        if outcome is None:
            raise self._game_is_over()
        game, command, refusal, self.receipted = outcome
        answer = answer_to(
            self.roster(game),
            self.view(game),
            command,
            refusal,
            typed=not self.incoming.query,
            sender=game.record.alias_of(self.incoming.user),
            on_panel=self.on_panel(game),
        )
        if refusal:
            keys = () if self.incoming.private else remedy(self.roster(game), game.view(), refusal)
            closed = refusal.why is Why.OVER and not self.incoming.private
            self.refuse(Screen(answer.text, new_game_keys(self.say) if closed else keys))
        elif self.incoming.query or not answer.obvious or self._is_out_of_sight(game, command):
            self.answer(answer.text, stays=answer.stays, about=command.type)
        return outcome

    def _is_out_of_sight(self, game: GameHandle, command: Command) -> bool:
        """Whether the sender would see nothing happen. A claim gets no line among the talk."""
        return self.incoming.private and (not game.record.private or isinstance(command, Claim))

    def on_panel(self, game: GameHandle) -> bool:
        return self.incoming.on_panel and not game.record.private

    def refuse_if_churning(self) -> None:
        if wait := self.service.churn.wait(self.group):
            text = self.say(
                "That is a lot of stopped games. Catch your breath, and open the next in {time}.",
                time=self.say.duration(wait + SECOND),
            )
            raise Refused(text)

    def answer(self, text: str, *, stays: bool = True, about: Hashable = None) -> None:
        """A pop-up for a tap, and a message for a typed command."""
        if self.incoming.query:
            self.answered = True
            self.deps.popups.answer(self.incoming.query, self.user, self.say, text, stays=stays)
        else:
            self.reply(Screen(text), about)

    def reply(self, screen: Screen, about: Hashable = None) -> None:
        self.deps.replies.send(self.here, screen, about)

    def refuse(self, screen: Screen) -> None:
        if self.incoming.query:
            self.answer(screen.text)
            return
        if not self.incoming.private and (name := visible(self.incoming.name, LONGEST_NAME)):
            whom = isolated(name, always=self.say.right_to_left)
            screen = screen._replace(text=f"{whom}: {screen.text}")
        named = (read_press(each.data or "").game for row in screen.keyboard for each in row)
        game = self.games.get(next(named, ""))
        in_play = game if game and not game.phase.ended else None
        self.deps.replies.correct(self.here, screen, in_play)

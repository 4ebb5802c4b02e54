"""Sends a result with its picture, in such a way that its text is what stays in view."""

from telegram import Bot
from telegram.error import BadRequest

from bot.delivery import calls
from bot.delivery.failures import FATAL, Failure, classify
from bot.delivery.replays import Replays
from bot.delivery.replies import Address
from bot.screens.fitting import CAPTION, length
from bot.screens.screen import Screen
from eventstore.service.games import Games
from eventstore.service.handle import GameHandle


class Results:
    def __init__(self, bot: Bot, games: Games, replays: Replays) -> None:
        self._bot = bot
        self._games = games
        self._replays = replays
        self._pictures: dict[str, bytes | None] = {}
        """None for a result that goes without."""

    async def prepare(self, game: GameHandle) -> None:
        """Only the first call for a game waits."""
        if game.id not in self._pictures:
            picture = None if "picture" in game.record.posted else await self._replays.draw(game)
            if self._games.get(game.id):
                self._pictures[game.id] = picture

    def forget(self, game_id: str) -> None:
        self._pictures.pop(game_id, None)

    async def send(self, game: GameHandle, to: Address, screen: Screen) -> int | None:
        """None if the call went to the picture alone, and the text has yet to be sent."""
        if not (picture := self._pictures.get(game.id)):
            return await calls.send(self._bot, *to, screen)
        with self._replays.sending_picture(to.chat, game.id):
            return await self._send_with(picture, game, to, screen)

    async def _send_with(
        self, picture: bytes, game: GameHandle, to: Address, screen: Screen
    ) -> int | None:
        fits = length(screen.text) <= CAPTION
        caption = screen if fits else Screen("", silent=True)
        try:
            message = await calls.send_photo(self._bot, *to, picture, caption)
        except FATAL:
            raise
        except Exception as error:
            if classify(error) not in (Failure.TOO_FAST, Failure.MOVED):
                self._pictures[game.id] = None
            if isinstance(error, BadRequest):  # Pictures may be all that the chat forbids.
                return None
            raise
        self._pictures[game.id] = None
        if to.chat < 0:
            await self._games.note_posted(game.id, "picture")
        return message if fits else None

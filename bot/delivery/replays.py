"""Sends the parts of a replay. A group gets each part once for each game."""

from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot
from telegram.constants import MessageLimit

from bot.delivery import calls
from bot.delivery.failures import Failure
from bot.delivery.outbox import Job, Outbox
from bot.delivery.pace import Urgency
from bot.delivery.replies import Address, Replies
from bot.locales import words
from bot.replay import formats
from bot.replay.model import replay_of
from bot.replay.story import story, story_keys
from bot.runtime.workers import Workers
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from eventstore.concurrency.tasks import Tasks
from eventstore.service.archive import export_game
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service

FILES = ("picture", "page", "export")
MOST_WAITING_TO_BE_DRAWN = 30

_Send = Callable[[int], Awaitable[object]]


class Replays:
    def __init__(
        self, bot: Bot, service: Service, outbox: Outbox, workers: Workers, tasks: Tasks
    ) -> None:
        self._bot = bot
        self._service = service
        self._outbox = outbox
        self._workers = workers
        self._tasks = tasks
        self._under_way: dict[tuple[int, str, str], bool] = {}
        """With whether somebody has asked for it, and so should hear if it cannot be sent."""
        self._preparing: set[tuple[int, str, str]] = set()

    async def add_picture(self, to: Address, game: GameHandle) -> None:
        """It follows a result unasked, unless games are ending faster than they can be drawn."""
        group = await self._service.groups.get(game.record.group)
        if len(self._preparing) < MOST_WAITING_TO_BE_DRAWN:
            self.send(to, Roster(words(group.language), game.record), game, "picture", asked=False)

    def send(
        self, to: Address, roster: Roster, game: GameHandle, part: str, *, asked: bool = True
    ) -> bool:
        """`part` is "story" or one of FILES. False if that chat has it or is about to."""
        key = (to.chat, game.id, part)
        if key in self._under_way:
            self._under_way[key] |= asked
            return False
        if to.chat < 0 and part in game.record.posted:
            return False
        self._under_way[key] = asked
        self._preparing.add(key)
        self._tasks.start(self._queue(to, roster, game, part), f"replay of {game.record.named}")
        return True

    async def _queue(self, to: Address, roster: Roster, game: GameHandle, part: str) -> None:
        key = (to.chat, game.id, part)

        async def call(send: _Send, chat: int) -> bool:
            await send(chat)
            if send is sends[-1]:
                if chat < 0:
                    await self._service.games.note_posted(game.id, part)
                self._under_way.pop(key, None)
            return True

        async def give_up(failure: Failure) -> None:
            if self._under_way.pop(key, False) and part in FILES:
                Replies(self._bot, self._outbox).send(to, _not_sent(roster, failure))

        try:
            # The part may have been posted since the caller read `game`.
            if to.chat < 0 and await self._service.games.has_posted(game.id, part):
                self._under_way.pop(key, None)
                return
            sends = await self._prepare(to.topic, roster, game, part)
        except BaseException:
            self._under_way.pop(key, None)
            raise
        finally:
            self._preparing.discard(key)
        for number, send in enumerate(sends):
            job = Job(
                Urgency.REPLY,
                partial(call, send),
                give_up,
                outlasts_outages=True,
                cosmetic=part in FILES,
            )
            self._outbox.put(to.chat, (key, number), job)

    async def _prepare(
        self, topic: int | None, roster: Roster, game: GameHandle, part: str
    ) -> list[_Send]:
        replay, bot = replay_of(roster, game), self._bot
        if part == "story":
            *first, last = _split(story(roster, replay))
            keys = story_keys(roster.say, replay.game, bot.username)
            screens = [*(Screen(text, silent=True) for text in first), Screen(last, keys, True)]
            return [partial(calls.send, bot, topic=topic, screen=screen) for screen in screens]
        if part == "picture":
            photo = await self._workers.run("replays", formats.picture, replay)
            return [
                partial(
                    bot.send_photo, photo=photo, disable_notification=True, **calls.placed(topic)
                )
            ]
        if part == "page":
            content, suffix = await self._workers.run("replays", formats.page, replay), "html"
        else:
            content, suffix = bytes(await export_game(self._service.store, game.id)), "jsonl"
        name = f"onuw-{replay.game}.{suffix}"
        return [partial(bot.send_document, document=content, filename=name, **calls.placed(topic))]


def _not_sent(roster: Roster, failure: Failure) -> Screen:
    say = roster.say
    if failure is Failure.UNREACHABLE:
        text = say("I am not allowed to send pictures or files here. An admin can change that.")
    else:
        text = say("Telegram did not take the picture or file. Try again in a while.")
    return Screen(text, silent=True)


def _split(text: str) -> list[str]:
    """Between lines, where no style is open."""
    messages = [""]
    for line in text.split("\n"):
        if len(as_plain(messages[-1] + line)) >= MessageLimit.MAX_TEXT_LENGTH:
            messages.append("")
        messages[-1] += line + "\n"
    return [message.strip() for message in messages]

"""People who keep playing alone, beside groups, with Telegram's limits and the bot's pacing on."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from random import Random
from statistics import quantiles

import aiohttp
from prometheus_client.parser import text_string_to_metric_families
from telegram.constants import FloodLimit

from benchmarks.report import Figure, Line, within
from benchmarks.rig import PATIENCE, Rig, Unsound
from benchmarks.sizes import Sizes
from bot.emulator import Chat, Message, Tap, User
from bot.playground.actors import buttons_for
from bot.screens.screen import read_press
from engine.game.limits import LAST_CALL
from engine.game.state import State
from engine.night.actions import Answered, only
from engine.settings import SECOND
from eventstore.log.projector import load
from tests.games import NAMES
from tests.redis_server import free_port

LATENCY = 0.05
PEOPLE_IN_A_GROUP = 3
ONE_TYPES_IN = 5
"""The others tap `Play now`."""
MOST_LATE = 1


async def measure(sizes: Sizes) -> list[Line]:
    listen = f"127.0.0.1:{free_port()}"
    async with Rig(pacing=True, record=True, latency=LATENCY) as rig:
        await rig.start(
            ONUW_SEND_RATE=int(FloodLimit.MESSAGES_PER_SECOND),
            ONUW_NIGHT_SECONDS=sizes.crowd_night_seconds,
            ONUW_DAY_SECONDS=2 * sizes.crowd_night_seconds,
            ONUW_LISTEN=listen,
        )
        await rig.telegram.until(lambda: rig.telegram.call_counts["getUpdates"], PATIENCE)
        crowd = Crowd(rig, sizes)
        await crowd.play()
        hasty = await _hasty_moves(listen)
        await rig.stop()
        games = [await crowd.state_of(game) for game in crowd.finished]
        too_fast = sum(call.status == HTTPStatus.TOO_MANY_REQUESTS for call in rig.telegram.calls)
    if not (crowd.turned_away and crowd.results_alone):
        raise Unsound("the crowd did not fill the bot, or finished no game")
    beside = f"{sizes.crowd_groups} groups beside {sizes.crowd} people who keep playing alone"
    votes, actions = sum(map(_missing_votes, games)), sum(map(_missing_actions, games))
    return [
        Line(f"How late a phase comes, in {beside}", Figure(crowd.phases, "s")),
        within(
            MOST_LATE, f"The latest of those {len(crowd.phases)} phases", _one(max(crowd.phases))
        ),
        _none(f"Computers' votes missing, in {len(games)} games", votes),
        _none("Computers' night actions missing", actions),
        Line("Computers' moves that were chosen cheaply", Figure([hasty], "")),
        _none("Calls refused as too fast", too_fast),
        Line("Games alone that began", Figure([len(crowd.starts_alone)], "")),
        Line("People who were told that the bot is busy", Figure([len(crowd.turned_away)], "")),
        Line("Wait to be told so, after a tap", Figure(crowd.busy_popups, "s")),
        Line("Wait to be told so, after a typed `/onww`", Figure(crowd.busy_messages, "s")),
        Line("Alone, from asking to the night", Figure(crowd.starts_alone, "s")),
        Line("Alone, how late the result comes", Figure(crowd.results_alone, "s")),
        Line("The same, 95th percentile", _one(quantiles(crowd.results_alone, n=20)[-1])),
    ]


class Crowd:
    """Each of its lists of numbers holds waits, in seconds."""

    def __init__(self, rig: Rig, sizes: Sizes) -> None:
        self._rig = rig
        self._sizes = sizes
        self._now = rig.telegram.clock
        self._chance = Random(0)
        self.finished: list[str] = []
        self.turned_away: set[User] = set()
        self.phases: list[float] = []
        self.busy_popups: list[float] = []
        self.busy_messages: list[float] = []
        self.starts_alone: list[float] = []
        self.results_alone: list[float] = []

    async def play(self) -> None:
        """Until the groups have played all their games."""
        async with asyncio.TaskGroup() as tasks:
            alone = [
                tasks.create_task(self._keep_playing(types=number % ONE_TYPES_IN == 0))
                for number in range(self._sizes.crowd)
            ]
            async with asyncio.TaskGroup() as groups:
                for _ in range(self._sizes.crowd_groups):
                    groups.create_task(self._play_in_a_group())
            for each in alone:
                each.cancel()

    async def state_of(self, game_id: str) -> State:
        game = await load(self._rig.reader, game_id)
        if game is None:
            raise Unsound("a game is not in the store")
        return game.state

    async def _play_in_a_group(self) -> None:
        telegram = self._rig.telegram
        chat = telegram.group("Friends", supergroup=True)
        host, *guests = (telegram.user(name) for name in NAMES[:PEOPLE_IN_A_GROUP])
        await self._pause(0, self._sizes.crowd_night_seconds)
        asked = chat.say(host, f"/onww@{telegram.username}")
        lobby = await _next(chat, asked, "deal")
        for guest in guests:
            await self._press(lobby, guest, "join").answer(PATIENCE)
        await self._press(lobby, host, "fill").answer(PATIENCE)
        result = await self._play_a_groups_game(chat, lobby, [host, *guests])
        for _ in range(self._sizes.crowd_games - 1):
            await self._pause(1, 3)
            self._press(result, host, "again")
            lobby = await _next(chat, result, "deal")
            result = await self._play_a_groups_game(chat, lobby, [host, *guests])

    async def _play_a_groups_game(self, chat: Chat, lobby: Message, people: list[User]) -> Message:
        """The night and the day run out, so that it is known when the next phase is due."""
        game = _game_of(lobby, "deal")
        await self._pause(1, 3)
        due = self._press(lobby, people[0], "deal").made_at
        for verb in ("pick", "ready", "vote"):
            message, shown_at = await _next(chat, lobby, verb), self._now()
            self.phases.append(shown_at - due)
            due = shown_at + (await self.state_of(game)).clock.length / SECOND
            if verb == "pick":
                for person in people:
                    self._press(message, person, "pick")
        await self._pause(3, 8)
        voted_at = max(self._press(message, person, "vote").made_at for person in people)
        result = await _next(chat, lobby, "again")
        self.phases.append(self._now() - voted_at - LAST_CALL / SECOND)
        self.finished.append(game)
        return result

    async def _keep_playing(self, *, types: bool) -> None:
        person = self._rig.telegram.user("Ana")
        chat = self._rig.telegram.private(person)
        await self._pause(0, self._sizes.crowd_night_seconds)
        welcome = None if types else await _next(chat, chat.say(person, "/start"), "alone")
        while True:
            if night := await self._ask_for_a_game(chat, person, welcome):
                await self._play_alone(chat, person, night)
                await self._pause(1, 3)
            else:
                self.turned_away.add(person)
                await self._pause(5, 15)

    async def _ask_for_a_game(
        self, chat: Chat, person: User, welcome: Message | None
    ) -> Message | None:
        """The night, or None if the bot is busy. With no `welcome` to tap, they type."""
        asked_at, is_night = self._now(), _offers("pick", "act", "hand")
        if welcome:
            since = chat.messages[-1]
            if "busy" in await self._press(welcome, person, "alone").answer(PATIENCE):
                self.busy_popups.append(self._now() - asked_at)
                return None
        else:
            since = chat.say(person, "/onww")
        answer = await chat.wait_for(
            lambda each: is_night(each) or "I am busy" in each.text, PATIENCE, since
        )
        if not is_night(answer):
            self.busy_messages.append(self._now() - asked_at)
            return None
        self.starts_alone.append(self._now() - asked_at)
        return answer

    async def _play_alone(self, chat: Chat, person: User, night: Message) -> None:
        for verb in ("pick", "pick", "hand", "act"):
            await self._pause(1, 2)
            if buttons_for(night, verb):
                self._press(night, person, verb)
        await _next(chat, night, "ready")
        await self._pause(1, self._sizes.crowd_night_seconds)
        if buttons_for(day := await _next(chat, night, "ready", "vote"), "ready"):
            self._press(day, person, "ready")
        vote = await _next(chat, night, "vote")
        game = _game_of(vote, "vote")
        await self._pause(1, 3)
        voted_at = self._press(vote, person, "vote").made_at
        await _next(chat, night, "again")
        self.results_alone.append(self._now() - voted_at - LAST_CALL / SECOND)
        self.finished.append(game)

    def _press(self, message: Message, person: User, verb: str) -> Tap:
        """Any of the buttons with this verb, but not their own name."""
        buttons = [each for each in buttons_for(message, verb) if person.name not in each.text]
        return message.tap_data(person, self._chance.choice(buttons).data or "")

    async def _pause(self, least: float, most: float) -> None:
        await asyncio.sleep(self._chance.uniform(least, most))


def _offers(*verbs: str) -> Callable[[Message], bool]:
    return lambda message: any(buttons_for(message, verb) for verb in verbs)


async def _next(chat: Chat, after: Message, *verbs: str) -> Message:
    return await chat.wait_for(_offers(*verbs), PATIENCE, after)


def _game_of(message: Message, verb: str) -> str:
    return read_press(buttons_for(message, verb)[0].data or "").game


def _missing_votes(state: State) -> int:
    return len(set(state.lobby.computers) - state.votes.keys())


def _missing_actions(state: State) -> int:
    """A computer never passes of its own accord."""
    answers = only(Answered, state.actions)
    return sum(each.by in state.lobby.computers and each.how != "chose" for each in answers)


async def _hasty_moves(listen: str) -> float:
    async with aiohttp.request("GET", f"http://{listen}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    samples = (sample for family in families for sample in family.samples)
    return sum(each.value for each in samples if each.name == "onuw_hasty_moves_total")


def _one(seconds: float) -> Figure:
    return Figure([seconds], "s")


def _none(measure: str, count: int) -> Line:
    return Line(measure, Figure([count], ""), target="none", holds=count == 0)

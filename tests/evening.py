"""Twenty people share one table for six games, with a late-comer, an idler and a pest."""

import asyncio
from random import Random

from eventstore.log.audit import audit
from eventstore.service.archive import export_game
from eventstore.stores.opening import open_store
from tests.games import FOURTEEN
from tests.world import PATIENCE, Party, glance, offers

SLOWLY = 120


class Evening:
    """At the speed of people. In a `hurry` nobody pauses, and the host cuts each day short."""

    def __init__(self, world, hurry=False):
        self.world, self.hurry, self.chance = world, hurry, Random(0)
        names = (*FOURTEEN, "Oli", "Pia", "Quin", "Rosa", "Sam", "Tess")
        self.everyone = [world.telegram.user(name) for name in names]
        self.host, self.pest, self.idler, *_, self.late = self.everyone
        self._last_to_tap = None
        self.games, self.tables, self.queues = [], [], []

    async def newest(self, verb, after):
        return await self.world.group.wait_for(offers(verb), after=after, timeout=SLOWLY)

    async def pause(self, seconds):
        await asyncio.sleep(0 if self.hurry else seconds)

    async def begin_tap(self, person, verb, *args):
        """On the newest message that has such a button, a second after the tap before."""
        await self.pause(1)
        if person is self._last_to_tap:
            await glance()
        self._last_to_tap = person
        message = await self.newest(verb, self.since)
        return message.tap_data(person, ":".join((verb, self.games[-1].id, *args)))

    async def tap(self, person, verb, *args):
        return await (await self.begin_tap(person, verb, *args)).answer(PATIENCE)

    async def people(self, among):
        game = await self.world.stored(self.games[-1].id)
        users = {game.record.members[alias].user: alias for alias in among(game.state)}
        return {person: users[person.id] for person in self.everyone if person.id in users}

    async def open(self, since):
        self.since, party = since, Party(self.world, self.world.group, [], None)
        party.lobby = await self.newest("deal", since)
        self.games.append(party)

    async def play(self, by_day=None):
        await self.tap(self.host, "deal")
        seats = await self.people(lambda state: state.players)
        self.tables.append(set(seats))
        await self.newest("ready", self.since)
        if by_day:
            await by_day(seats)
        self.queues.append(set(await self.people(lambda state: state.lobby.queue)))
        awake = [person for person in seats if person is not self.idler]
        if self.hurry:
            self.world.group.say(self.host, "/wvote")
        else:
            for person in awake:
                await self.tap(person, "ready")
        await self.newest("vote", self.since)
        for person in awake:
            others = [alias for other, alias in seats.items() if other is not person]
            await self.begin_tap(person, "vote", self.chance.choice(others[:3]))
        return await self.newest("again", self.since)

    async def again(self, result, person):
        await self.pause(15)
        await result.tap(person, "Play again").answer(PATIENCE)
        self._last_to_tap = person
        await self.open(result)

    async def gather(self):
        host, pest = self.host, self.pest
        await self.open(self.world.group.say(host, "/onww"))
        for person in self.everyone[1:-1]:
            await self.tap(person, "join")
        await self.tap(pest, "editor")
        for card in ("witch", "cursed", "prince"):
            await self.tap(pest, "add", card)
        await self.tap(host, "fit")
        await self.tap(host, "host")
        await self.tap(host, "page", "unseat")
        await self.tap(host, "unseat", "p2")
        await self.tap(host, "page", "more")
        await self.tap(host, "lock", "1")
        assert "in the queue" in await self.tap(pest, "join")

    async def play_six(self, second_day, third_day=None):
        async def late_comer_and_pest_queue(seats):
            for person in (self.late, self.pest):
                assert "in the queue" in await self.tap(person, "next")

        await self.gather()
        result = await self.play(late_comer_and_pest_queue)
        for by_day in (second_day, third_day, None, None, None):
            await self.again(result, self.pest)
            assert "Ana taps Deal" in self.games[-1].lobby.text
            await self.tap(self.pest, "host")
            refusal = await self.tap(self.pest, "pace")
            assert "locked" in refusal or "not in this game" in refusal
            result = await self.play(by_day)

    async def check(self):
        tables, config = self.tables, self.world.config
        assert all(len(table) == 14 and self.host in table for table in tables)
        assert set().union(*tables[:2]) == set(self.everyone)
        assert all(self.queues)
        assert all(queue <= tables[number + 1] for number, queue in enumerate(self.queues[:-1]))
        assert [self.idler in table for table in tables] == [True, False, True, False, False, False]
        store = open_store(config.redis_url, config.data_dir)
        for game in self.games:
            assert audit(await export_game(store, game.id)).state.outcome
        await store.close()

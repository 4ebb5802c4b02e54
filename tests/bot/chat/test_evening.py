"""Twenty people share one table for six games, within Telegram's limits and through a crash."""

import asyncio
from random import Random

from eventstore.log.audit import audit
from eventstore.service.archive import export_game
from eventstore.stores.opening import open_store
from tests.games import FOURTEEN
from tests.world import PATIENCE, Party, offers

SLOWLY = 120


class Evening:
    def __init__(self, world):
        self.world, self.chance = world, Random(0)
        names = (*FOURTEEN, "Oli", "Pia", "Quin", "Rosa", "Sam", "Tess")
        self.everyone = [world.telegram.user(name) for name in names]
        self.host, self.pest, self.idler, *_, self.late = self.everyone
        self.games, self.tables, self.queues = [], [], []

    async def newest(self, verb, after):
        return await self.world.group.wait_for(offers(verb), after=after, timeout=SLOWLY)

    async def tap(self, person, verb, *args):
        """On the newest message that has such a button, a second after the tap before."""
        await asyncio.sleep(1)
        message = await self.newest(verb, self.since)
        data = ":".join((verb, self.games[-1].id, *args))
        return await message.tap_data(person, data).answer(PATIENCE)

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
        for person in awake:
            await self.tap(person, "ready")
        await self.newest("vote", self.since)
        for person in awake:
            others = [alias for other, alias in seats.items() if other is not person]
            await self.tap(person, "vote", self.chance.choice(others[:3]))
        return await self.newest("again", self.since)

    async def again(self, result, person):
        await asyncio.sleep(15)
        await result.tap(person, "Play again").answer(PATIENCE)
        await self.open(result)


async def test_six_games_for_twenty_people(world):
    world.telegram.pacing = True
    await world.start(ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=20)
    evening = Evening(world)
    host, pest, idler, late = evening.host, evening.pest, evening.idler, evening.late
    await evening.open(world.group.say(host, "/onww"))
    for person in evening.everyone[1:-1]:
        await evening.tap(person, "join")

    await evening.tap(pest, "editor")
    for card in ("witch", "cursed", "prince"):
        await evening.tap(pest, "add", card)
    await evening.tap(host, "host")
    await evening.tap(host, "unseat", "p2")
    await evening.tap(host, "lock", "1")
    await evening.tap(host, "fit")
    assert "sit this game out" in await evening.tap(pest, "join")

    async def late_comer_and_pest_queue(seats):
        for person in (late, pest):
            assert "in the queue" in await evening.tap(person, "next")

    async def crash(seats):
        await world.crash()
        await asyncio.sleep(20)
        await world.start()

    async def call_the_idler(seats):
        await evening.tap(host, "host")
        await evening.tap(host, "away", seats[idler])
        await asyncio.sleep(31)

    result = await evening.play(late_comer_and_pest_queue)
    for by_day in (crash, call_the_idler, None, None, None):
        await evening.again(result, pest)
        assert "Ana taps Deal" in evening.games[-1].lobby.text
        refusal = await evening.games[-1].lobby.tap(pest, "Pace").answer(PATIENCE)
        assert "locked" in refusal or "not in this game" in refusal
        result = await evening.play(by_day)

    tables = evening.tables
    assert all(len(table) == 14 and host in table for table in tables)
    assert set().union(*tables[:2]) == set(evening.everyone)
    assert all(queue <= tables[number + 1] for number, queue in enumerate(evening.queues[:-1]))
    assert [idler in table for table in tables] == [True, False, True, False, False, False]
    assert not [call for call in world.telegram.calls if call.status == 429]
    store = open_store(world.config.redis_url, world.config.data_dir)
    for game in evening.games:
        assert audit(await export_game(store, game.id)).state.outcome
    await store.close()

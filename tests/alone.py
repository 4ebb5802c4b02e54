"""One person's game against computers, in their private chat."""

import asyncio

from bot.playground.actors import buttons_for
from engine.decks.plan import DeckPlan
from engine.rulesets import NEWEST
from tests.world import Party, glance, settle

FIRST_DECK = DeckPlan().deck_for(NEWEST, 5)


class Alone(Party):
    def __init__(self, world, person=None):
        self.person = person or world.people[0]
        super().__init__(world, world.telegram.private(self.person), [self.person], None)

    async def begin(self, card=None, others=()):
        """Send /onww and return the night. In a first game, the person can be dealt `card`."""
        if card:
            self.world.seeds.stack(FIRST_DECK, [card, *others])
        self.since = self.group.say(self.person, "/onww")
        return await self.dealt()

    async def dealt(self):
        night = await self.wait_for("hand")
        self.id = buttons_for(night, "hand")[0].data.split(":")[1]
        await glance()
        return night

    async def day(self, card="villager", others=()):
        """For a card that may sleep through the night."""
        await self.press(await self.begin(card, others), self.person, "act")
        return await self.wait_for("ready")

    async def say(self, text, wait=0):
        """Returns the texts that the bot sends meanwhile."""
        said = self.group.say(self.person, text)
        await settle()
        await asyncio.sleep(wait)
        return [each.text for each in self.group.messages if each.id > said.id]

    async def own_statements(self):
        statements = (await self.state()).statements
        return [(said.kind, said.target) for said in statements if said.player == "p1"]

    async def finish(self, target="Bolt"):
        await self.press(await self.wait_for("ready"), self.person, "ready")
        await (await self.wait_for("vote")).tap(self.person, target).answer()
        return await self.wait_for("again")

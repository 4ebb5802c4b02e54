"""Players and strangers send anything at any moment, and nothing raises or is rejected."""

import asyncio
import logging
from collections import Counter
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.intake.handlers import GROUP_BUTTONS, GROUP_COMMANDS, PRIVATE_BUTTONS, PRIVATE_COMMANDS
from bot.locales import words
from bot.playground.actors import buttons_for
from bot.screens.answers import answer_to
from bot.screens.roster import Roster
from bot.screens.secrets import secrets_text
from engine.game import commands as cmd
from engine.game.view import view
from engine.refusals import Refusal
from engine.rulesets import NEWEST
from eventstore.log.audit import audit
from eventstore.log.export import export_of
from eventstore.log.projector import load, project
from eventstore.service.archive import Filter, list_games
from eventstore.stores.opening import open_store
from tests.games import NAMES, Table, random_deck
from tests.world import World

ANYONE = st.sampled_from(["p1", "p2", "p3", "p4", "guest"])
PLACE = st.sampled_from(["p1", "p2", "p3", "p4", "c1", "c2", "c4", "left"])
CARDS = st.lists(st.sampled_from(list(NEWEST.roles)), max_size=2)
ARGUMENTS = [
    "",
    "",
    "",
    "Ana",
    "Ben Cy",
    "seer Ben robber",
    "1 3",
    "skip",
    "witch",
    "HM",
    "<b>",
    "off",
]


class AnyCommands(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999), dealt=st.booleans())
    def open(self, seed, dealt):
        self.table = Table(NAMES[:4], random_deck(Random(seed), 4), seed)
        if dealt:
            self.table.deal()

    def send(self, kind, player, **fields):
        before = self.table.state
        result = self.table.send(kind, player=player, **fields)
        roster, seen = Roster(words("en"), self.table.game.record), view(self.table.state, player)
        refusal = result if isinstance(result, Refusal) else None
        assert "{" not in answer_to(roster, seen, kind(at=0, player=player, **fields), refusal).text
        assert secrets_text(roster, seen)
        assert (self.table.state == before) == hasattr(result, "why")

    @rule(kind=st.sampled_from([cmd.Ready, cmd.Extend, cmd.StartVote, cmd.Withdraw]), player=ANYONE)
    def plain(self, kind, player):
        self.send(kind, player)

    @rule(kind=st.sampled_from([cmd.Vote, cmd.Leave]), player=ANYONE, other=ANYONE)
    def aimed(self, kind, player, other):
        self.send(kind, player, target=other)

    @rule(player=ANYONE, add=CARDS, remove=CARDS)
    def change_deck(self, player, add, remove):
        self.send(cmd.ChangeDeck, player, add=add, remove=remove)

    @rule(player=ANYONE, places=st.lists(PLACE, max_size=3), whole=st.booleans())
    def act(self, player, places, whole):
        this_round = self.table.state.current_round.round
        if whole:
            self.send(cmd.Act, player, round=this_round, places=places)
        for place in places:
            self.send(cmd.Pick, player, round=this_round, place=place)

    @precondition(lambda self: not self.table.state.phase.ended)
    @rule()
    def time_runs_out(self):
        self.table.run_out_the_clock()

    @invariant()
    def the_log_gives_the_live_state(self):
        assert project(self.table.game.record, self.table.log) == self.table.game
        if self.table.state.phase.ended:
            assert audit(self.table.export).state == self.table.state


TestAnyCommands = AnyCommands.TestCase
TestAnyCommands.settings = settings(max_examples=40, stateful_step_count=30)


async def monkey(world, seed):
    chance, telegram = Random(seed), world.telegram
    people = [telegram.user(name, language=chance.choice(["en", "fa"])) for name in NAMES[:6]]
    group = telegram.group("Monkeys", admins=people[5:])
    party = await world.lobby(people[:4], group)
    if seed % 4:
        await party.deal()
    taps = []
    for _ in range(150):
        person, roll = chance.choice(people), chance.random()
        chat = telegram.private(person) if chance.random() < 0.2 else group
        keyboards = [message for message in chat.messages if message.buttons]
        if roll < 0.2 or not keyboards:
            verb = chance.choice(
                sorted({*GROUP_COMMANDS, *PRIVATE_COMMANDS} - {"wstop", "onwwstop"})
            )
            chat.say(person, f"{chance.choice('/.')}{verb} {chance.choice(ARGUMENTS)}")
        elif roll < 0.25 and taps:
            telegram.redeliver(chance.choice(taps).update_id)
        elif roll < 0.35:
            verb = chance.choice(sorted({*GROUP_BUTTONS, *PRIVATE_BUTTONS}))
            args = chance.choices(
                ["1", "p1", "p9", "c4", "", "seer", "-1", "deck"], k=chance.randint(0, 3)
            )
            taps.append(keyboards[-1].tap_data(person, ":".join([verb, party.id, *args])))
        else:
            message = chance.choice(keyboards[-2:] if roll < 0.9 else keyboards)
            if offered := [button.data for button in message.buttons if button.data]:
                taps.append(message.tap_data(person, chance.choice(offered)))
        # A game in which nobody votes is abandoned, and some must get as far as a verdict.
        if votes := [each for message in keyboards for each in buttons_for(message, "vote")]:
            taps.append(keyboards[-1].tap_data(person, chance.choice(votes).data))
        await asyncio.sleep(0.1)
    await asyncio.gather(*(tap.answer(40) for tap in taps))


async def test_arbitrary_commands_taps_repeats_and_timeouts_through_a_paced_bot(tmp_path, caplog):
    async with World(tmp_path, pacing=True, privacy_mode=False) as world:
        world.telegram.ephemeral.paced = False
        await world.start(
            ONUW_SEND_RATE=30, ONUW_NIGHT_SECONDS=1, ONUW_DAY_SECONDS=2, ONUW_VOTE_SECONDS=1
        )
        await asyncio.gather(*(monkey(world, seed) for seed in range(8)))
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []
    # A tap that came twice is answered twice, and Telegram takes only the first.
    assert [
        call for call in world.telegram.rejected if "query is too old" not in call.description
    ] == []

    store, phases = open_store(None, world.config.data_dir), Counter()
    for listing in await list_games(store, Filter()):
        game = await load(store, listing.id)
        phases[listing.phase] += 1
        if game.state.phase.ended:
            assert audit(export_of(game, await store.read(listing.id))).head == game.head
    await store.close()
    assert phases["finished"] >= 3

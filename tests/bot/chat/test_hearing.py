"""By day the bot hears what seated players type, and mostly keeps quiet."""

import asyncio
import logging
from unittest.mock import call, patch

import pytest

from engine.game.statements import Query
from tests.alone import Alone
from tests.world import glance, settle

TIP = "Make me an admin"


async def begin(world, people=3, computers=False, **table):
    party = await world.lobby(people, **table)
    if computers:
        await party.press(party.lobby, party.people[0], "fill")
        await glance()
    party.day = await party.play_night()
    await settle()
    return party


@pytest.fixture
async def party(world):
    world.hear_everything()
    return await begin(await world.start())


async def say(party, person, text, wait=1, **options):
    """Returns the texts that the bot sends meanwhile."""
    said = party.group.say(person, text, **options)
    await asyncio.sleep(wait)
    return [each.text for each in party.group.messages if each.id > said.id]


async def claims(party):
    standing = (await party.state()).standing_claims
    return {player: (story.role, *story.places) for player, story in standing.items()}


async def remarks(party):
    statements = (await party.state()).statements
    return [(s.kind, s.target) for s in statements if s.player == "p1" and s.kind != "claim"]


async def test_a_claim_is_heard_corrected_and_unsaid_without_a_word(world, party):
    ana, ben, cy = party.people
    assert await say(party, ana, f"I'm the robber, I robbed {ben.name}") == []
    assert await claims(party) == {"p1": ("robber", "p2")}
    assert "Robber" in party.day.text
    assert await say(party, ana, "I take it back") == []
    assert await claims(party) == {}
    assert "Robber" not in party.day.text

    await say(party, ana, f"I'm the robber, I robbed {ben.name}")
    assert await say(party, ana, f"sorry, I meant {cy.name}", wait=31) == []
    assert await claims(party) == {"p1": ("robber", "p3")}
    await say(party, ana, "I take it back")
    assert "no longer claims" in party.day.text


async def test_remarks_count_and_are_not_echoed(party):
    ana, ben, cy = party.people
    bens = party.group.say(ben, "hello")
    assert await say(party, ana, "you're lying", reply_to=bens) == []
    assert await say(party, ana, f"I trust {cy.name}", reply_to=party.day) == []
    assert await say(party, ana, "I'm ready to vote") == []
    assert await remarks(party) == [("accuse", "p2"), ("vouch", "p3")]
    assert "p1" in (await party.state()).ready


async def test_only_what_is_said_to_the_bot_is_refused(party):
    ana = party.people[0]
    assert await say(party, ana, "I'm the tanner") == []
    assert "not in the deck" in (await say(party, ana, "I'm the tanner", reply_to=party.day))[0]
    assert await say(party, ana, "three villagers lol", reply_to=party.day) == []
    assert await claims(party) == {}


async def test_only_a_players_own_words_at_their_own_table_count(world, party):
    ana, ben, _ = party.people
    elsewhere = world.telegram.group("Elsewhere", admins=[world.admin])
    elsewhere.say(ana, "I'm the seer")
    forwarded = party.group._written(ben, "I'm the seer")
    origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Somebody"}
    forwarded.other_fields = {"forward_origin": origin}
    party.group._post(forwarded)
    await say(party, world.stranger, "I'm the seer")
    await say(party, ana, "/claim@another_bot I'm the seer")
    assert await claims(party) == {}


async def test_another_topic_is_another_table(world):
    world.hear_everything()
    forum = world.telegram.group("Forum", admins=[world.admin], forum=True)
    party = await begin(await world.start(), group=forum, topic=7)
    await say(party, party.people[0], "I'm the seer", topic=8)
    await say(party, party.people[1], "I'm the robber", topic=7)
    assert await claims(party) == {"p2": ("robber",)}


async def test_idle_talk_is_never_written_and_builds_no_objects(world, party):
    with (
        patch("eventstore.stores.sqlite.store.SqliteStore.commit") as commit,
        patch("telegram.Update.de_json") as build,
    ):
        await say(party, party.people[0], "anyone want pizza")
        await say(party, world.stranger, "nice board", reply_to=party.day)
    written = {put.key for call in commit.call_args_list for put in call.args[0]}
    assert written <= {"heard_at"}  # The bot's heartbeat, which goes on with or without talk.
    assert build.call_count == 0


async def test_no_words_reach_the_store_or_the_log(world, party, caplog):
    caplog.set_level(logging.DEBUG, logger="bot")
    await say(party, party.people[0], "zanzibar! I'm the seer")
    assert await claims(party) == {"p1": ("seer",)}
    with patch("bot.intake.handlers.claims.hear", side_effect=KeyError("zanzibar")):
        assert await say(party, party.people[0], "zanzibar") == []
    assert "KeyError" in caplog.text
    assert "zanzibar" not in caplog.text
    caplog.clear()
    files = [each for each in world.config.data_dir.rglob("*") if each.is_file()]
    assert files
    assert not any(b"zanzibar" in each.read_bytes() for each in files)


async def test_a_group_can_turn_hearing_off(world, party):
    ana, ben, _ = party.people
    settings = await world.reply_to(world.admin, "/settings", buttons="set")
    await settings.tap(world.admin, "Hear claims in plain messages").answer()
    await say(party, ana, "I'm the seer")
    await say(party, ben, "I'm the robber", reply_to=party.day)
    assert await claims(party) == {"p2": ("robber",)}


async def test_a_group_that_hides_its_talk_is_told_once(world):
    party = await begin(await world.start())
    assert TIP in party.day.text
    await party.play_vote(await party.play_day(party.day))
    await glance()
    assert TIP not in (await begin(world)).day.text


async def test_an_admin_hears_under_privacy_mode_and_gives_no_tip(world):
    world.group.promote_bot()
    party = await begin(await world.start())
    assert TIP not in party.day.text
    await say(party, party.people[0], "I'm the seer")
    assert await claims(party) == {"p1": ("seer",)}


async def test_a_computer_answers_only_the_question_that_is_put_to_it(world):
    world.hear_everything()
    party = await begin(await world.start(), 2, computers=True)
    ana = party.people[0]
    await say(party, ana, "who's the seer?")
    assert await remarks(party) == []
    assert "Bolt:" in "".join(await say(party, ana, "Bolt, what were you?", wait=4))


async def test_alone_banter_passes_and_questions_and_proposals_are_made(world):
    alone = Alone(await world.start(ONUW_NIGHT_SECONDS=45))
    await alone.day()
    for line in ("lol", "who's the seer?", "Bolt and Chip are wolves", "let's kill Cog"):
        assert await alone.say(line) == []
    told = [("ask", None), ("accuse", "p2"), ("accuse", "p3"), ("intend", "p4")]
    assert await alone.own_statements() == told
    assert (await alone.state()).statements[0].question == Query(kind="who_is", role="seer")
    assert await alone.say("I'm the robber") == ["💰 Ana: Robber."]
    assert await alone.say("I take it back") == ["That is off the board, with no mark."]


async def test_only_the_languages_in_play_are_loaded_and_before_the_day(world):
    with patch("bot.intake.listening.warm_up") as warm_up:
        await world.start(ONUW_NIGHT_SECONDS=45)
        await Alone(world, world.telegram.user("Olga", language="ru")).begin()
        await world.stop()
        await world.start()
        await glance()
    assert warm_up.call_args_list == [call("ru", alone=True)] * 2


async def test_what_only_a_game_alone_needs_is_not_loaded_for_a_group(world):
    with patch("bot.intake.listening.warm_up") as warm_up:
        await world.start(ONUW_NIGHT_SECONDS=45)
        await (await world.lobby(3)).deal()
        await glance()
    assert warm_up.call_args_list == [call("en", alone=False)]

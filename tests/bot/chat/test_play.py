import asyncio

import pytest

from bot.locales import words
from bot.playground.actors import act_at_night, buttons_for
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import a_card
from engine.night.actions import Answered, Looked, only
from engine.rulesets import NEWEST
from tests.world import glance, settle


def mentioned(message):
    return {entity["user"]["id"] for entity in message.entities if entity["type"] == "text_mention"}


async def test_night_and_vote_mention_everyone_and_nothing_public_changes_at_night(running):
    party = await running.lobby(5)
    everyone = {person.id for person in party.people}
    night = await party.deal()
    assert mentioned(night) == everyone
    await settle()
    calls = len(running.telegram.calls)
    day = await party.play_night(night)
    posted = [c.method for c in running.telegram.calls[calls:] if "chat_id" in c.params]
    assert posted[0] == "sendMessage"
    assert "Truth or Bluff, then Say it" in day.text
    await day.tap(party.people[0], "Ready").answer()
    await running.telegram.until(
        lambda: "Ana" not in (day.text.partition("Waiting for")[2] or "Ana")
    )
    assert mentioned(await party.play_day(day)) == everyone


async def test_old_buttons_strangers_and_garbled_data_get_a_popup_and_change_nothing(running):
    party = await running.lobby(3)
    ana = party.people[0]
    night = await party.deal()
    assert "not in this game" in await night.tap(running.stranger, "My card").answer()
    assert "not in this game" in await night.tap(running.stranger, "Ben").answer()
    old_button = night.button("Ben").data
    vote = await party.play_day(await party.play_night(night))
    before = (await party.state())._replace(clock=None)
    assert "Too late" in await night.tap_data(ana, old_button).answer()
    assert "yourself" in await vote.tap(ana, "Ana").answer()
    game = party.id
    for data in (
        "",
        "x",
        ":::",
        "vote",
        f"vote:{game}",
        f"vote:{game}:Ben",
        f"pick:{game}:²:p1",
        "replay:ended",
    ):
        assert await vote.tap_data(ana, data).answer(), data
    assert (await party.state())._replace(clock=None) == before
    await glance()
    tap = vote.tap_data(ana, vote.button("Ben").data, inaccessible=True)
    assert (await tap.answer(), tap.alert) == (
        "You voted for Ben. You can change it until the vote closes.",
        True,
    )


async def test_a_redelivered_update_changes_nothing_and_is_answered_again(running):
    party = await running.lobby(3)
    day = await party.play_night()
    tap = day.tap(party.people[1], "+1 min")
    answer = await tap.answer()
    running.telegram.redeliver(tap.update_id)
    calls = running.telegram.calls
    await running.telegram.until(lambda: sum(c.params.get("text") == answer for c in calls) == 2)
    assert (await party.state()).clock.extensions == 1
    running.telegram.rejected.clear()  # Telegram takes one answer to a tap


async def test_the_day_comes_back_with_a_minute_left_and_on_request(world):
    await world.start(ONUW_DAY_SECONDS=62)
    party = await world.lobby(3)
    day = await party.play_night()
    reminder = await party.wait_for("ready", after=day)
    assert "⏰ The vote starts in 1 minute, at" in reminder.text
    await asyncio.sleep(10)
    again = await world.reply_to(world.stranger, "/game")
    assert again.text == reminder.text.replace("in 1 minute", "in 50 seconds")
    await settle()
    assert (day.buttons, reminder.buttons) == ([], [])
    await party.play_day(again)


async def test_every_phase_ends_on_time_without_anyone(world):
    await world.start(ONUW_NIGHT_SECONDS=1, ONUW_DAY_SECONDS=1, ONUW_VOTE_SECONDS=1)
    party = await world.lobby(3)
    await party.press(party.lobby, party.people[0], "deal")
    assert "Nobody voted, so the game is abandoned" in (await party.wait_for("replay")).text
    assert "No finished games" in (await world.reply_to(world.admin, "/stats")).text


async def test_the_board_keeps_claims_and_marks_a_role_claimed_too_often(running):
    party = await running.lobby(3)
    ana, ben, cy = party.people
    day = await party.play_night()
    running.group.say(ana, "/claim seer")
    running.group.say(ben, "/claim seer Cy werewolf")
    running.group.say(cy, "/claim Troublemaker ana ben")
    await running.telegram.until(lambda: "Swapped" in day.text)
    assert {
        "🔮 Ana: Seer.",
        "🔮 Ben: Seer. Cy is a Werewolf.",
        "🔀 Cy: Troublemaker. Swapped Ana and Ben.",
        "⚠️ Ana and Ben claim the one Seer.",
    } <= set(day.text.splitlines())
    assert "not in the deck" in (await running.reply_to(cy, "/claim witch")).text
    await party.play_vote(await party.play_day(day))
    state = await party.state()
    verdict = "told the truth" if state.dealt["p1"] == "seer" else "lied"
    assert f"Ana {verdict}: “I'm the Seer.”" in (await running.cli("replay", party.id)).stdout


async def test_play_again_keeps_the_seats_the_deck_and_the_host(running):
    party = await running.lobby(4)
    ana, _, cy, _ = party.people
    await running.reply_to(ana, "/roleadd hunter")
    await running.reply_to(ana, "/rolerem villager")
    result = await party.play_vote()
    await result.tap(cy, "Play again").answer()
    lobby = await party.wait_for("deal", after=result)
    assert all(words in lobby.text for words in ("Ana taps Deal", "Players: 4", "Hunter"))
    assert await result.tap(running.stranger, "Play again").answer() == "You are in."


async def test_play_again_takes_no_seat_for_one_missed_vote(world):
    await world.start(ONUW_VOTE_SECONDS=2)
    party = await world.lobby(3)
    vote = await party.play_day()
    await vote.tap(party.people[0], "Cy").answer()
    result = await party.wait_for("again")
    await result.tap(party.people[1], "Play again").answer()
    assert "Players: 3\n" in (await party.wait_for("deal", after=result)).text


async def night_with_a_panel(world):
    await world.start(ONUW_NIGHT_SECONDS=60)
    party = await world.lobby(3)
    ana = party.people[0]
    private = world.telegram.private(ana)
    await world.reply_to(ana, "/start", private)
    await party.deal()
    return party, ana, await private.wait_for_button("Show")


async def test_the_private_panel_is_neutral_until_its_player_taps_show(world):
    party, ana, panel = await night_with_a_panel(world)
    assert not any(role.name in panel.text for role in ROLE_WORDS.values())
    await panel.tap(ana, "Show").answer()
    card = a_card(words("en"), (await party.state()).dealt["p1"])
    await world.telegram.until(lambda: f"You are {card}." in panel.text)
    await glance()
    assert await act_at_night(panel, ana, party.chance)
    assert "p1" in (await party.state()).current_round.choices


async def test_a_deleted_panel_comes_back_neutral(world):
    _, ana, panel = await night_with_a_panel(world)
    private = panel.chat
    panel.tap(ana, "Show")
    private.delete(panel)
    assert "You are " not in (await private.wait_for_button("Show", after=panel)).text


async def test_a_private_command_goes_to_the_right_game_or_asks_which(world):
    await world.start(ONUW_NIGHT_SECONDS=1)
    ana, ben, cy, dee = world.people[:4]
    first = await world.lobby([ana, ben, cy])
    second = await world.lobby([ana, ben, dee], world.telegram.group("Cousins"))
    await asyncio.gather(first.play_day(), second.play_day())
    private = world.telegram.private(ana)
    await world.reply_to(ana, "/wvote Dee", private, buttons=False)
    private.say(ana, "/wvote Ben")
    question = await private.wait_for(lambda message: message.text == "In which game?")
    assert ((await first.state()).votes, (await second.state()).votes) == ({}, {"p1": "p3"})
    await question.tap(ana, "Friends").answer()
    assert ((await first.state()).votes, (await second.state()).votes) == (
        {"p1": "p2"},
        {"p1": "p3"},
    )


@pytest.mark.parametrize("typed", [False, True], ids=["My card", "/act"])
async def test_the_seer_has_her_look_for_the_asking_and_then_her_choice_is_final(running, typed):
    deck = NEWEST.from_keys("WWSRTV")
    party = await running.lobby(3, deck=deck, center=["werewolf", "villager", "troublemaker"])
    night = await party.deal()
    dealt = (await party.state()).dealt
    holders = {dealt[f"p{number}"]: each for number, each in enumerate(party.people, 1)}
    seer, wolf = holders["seer"], holders["werewolf"]
    assert "My card" in await night.tap(seer, wolf.name).answer()
    if typed:
        private = running.telegram.private(seer)
        saw = (await running.reply_to(seer, "/act", private, buttons=False)).text
    else:
        saw = await night.tap(seer, "My card").answer()
    assert "Werewolf" in saw
    assert "final" in await night.tap(seer, holders["robber"].name).answer()


COMMON = ["werewolf"] * 2 + ["mason"] * 2 + ["villager"] * 3
OTHERS = [card for card in NEWEST.roles if card not in COMMON]


@pytest.mark.parametrize("roles", [OTHERS[at : at + 5] for at in range(0, len(OTHERS), 5)], ids=str)
async def test_every_role_is_played_on_buttons(running, roles):
    filler = [
        card
        for card in ("robber", "seer", "hunter", "prince", "cursed", "tanner")
        if card not in roles
    ]
    deck = [*COMMON, *roles, *filler][:13]
    party = await running.lobby(10, deck=deck, center=["villager", "villager", "mason"])
    day = await party.play_night()
    state = await party.state()
    assert not [
        each for each in only(Answered, state.actions) if each.how in ("timed_out", "drawn")
    ]
    for number, person in enumerate(party.people, 1):
        saw = await party.secrets(day, person)
        for action in state.actions:
            if action.by == f"p{number}" and isinstance(action, Looked):
                assert ROLE_WORDS[action.face].name in saw
    result = await party.play_vote(await party.play_day(day))
    assert buttons_for(result, "replay")
    assert {state.dealt[player] for player in state.players} >= {*COMMON, *roles}


async def test_a_claim_in_doubt_is_asked_about_and_a_reading_is_one_tap(running):
    party = await running.lobby(3)
    ana = party.people[0]
    await party.play_night()
    asked = await running.reply_to(ana, "/claim I looked at center 2, it was a villager")
    assert "Which do you mean?" in asked.text
    assert not (await party.state()).claims
    await asked.tap(ana, "I'm the Seer. I looked at Center 2 and saw a Villager.").answer()
    ((player, story),) = (await party.state()).claims
    assert (player, story.role, story.details) == ("p1", "seer", (("look", ("c2",), "villager"),))

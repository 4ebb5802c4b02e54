"""What cannot wait for its turn, and what a tap brings with it."""

import asyncio

from bot.delivery import presenter
from bot.delivery.wanted import MAIN
from bot.intake import handlers
from tests.world import settle


async def test_a_last_call_does_not_wait_for_the_gap_between_changes(world, monkeypatch):
    wanted_slots, warning = presenter.wanted_slots, []

    async def wanted(*args):
        slots = await wanted_slots(*args)
        return slots | {MAIN: slots[MAIN]._replace(last_call=bool(warning))}

    monkeypatch.setattr(presenter, "wanted_slots", wanted)
    await world.start(ONUW_SEND_RATE=30)
    party = await world.lobby(2)
    await asyncio.sleep(2)
    assert "Ben" not in party.lobby.text
    warning.append(True)
    await party.press(party.lobby, world.people[2], "join")
    await settle()
    assert "Cy" in party.lobby.text


async def test_a_tap_knows_its_keyboard_and_can_be_answered_with_a_link(running, monkeypatch):
    link, keyboards = f"https://t.me/{running.telegram.username}?start=x", []

    async def lead_away(request):
        keyboards.append(request.incoming.keyboard)
        request.answered = True
        request.deps.popups.lead_to(request.incoming.query, link)

    party = await running.lobby(1)
    monkeypatch.setitem(handlers.GROUP_BUTTONS, "join", lead_away)
    tap = party.lobby.tap(running.people[1], "Join")
    await tap.answer()
    assert keyboards == [tuple(each.data for each in party.lobby.buttons if each.data)]
    assert tap.url == link

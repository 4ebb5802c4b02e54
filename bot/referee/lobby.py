"""Seats, the deck and the pace."""

from typing import Any

from bot.referee.attempt import Attempt, Declined
from bot.screens.answers import Answer
from bot.screens.roster import COMPUTER_LABELS
from engine.decks.plan import CUSTOM, missing_cards
from engine.game import commands as cmd
from engine.places import Player
from engine.settings import Pace

GOOD_TABLE = 5
"""How many seats one tap fills with computers."""
_NEXT_PACE: dict[Pace, Pace] = {"normal": "quick", "quick": "relaxed"}


async def join(attempt: Attempt) -> Answer:
    newcomer = attempt.actor.newcomer(attempt.roster.say)
    return attempt.answer(await attempt.service.lobbies.join(attempt.game.id, newcomer))


async def leave(attempt: Attempt) -> Answer:
    if attempt.me in attempt.game.queue:
        return await attempt.send(cmd.Unqueue)
    return await attempt.send(cmd.Leave, target=attempt.me)


async def unseat(attempt: Attempt, player: Player) -> Answer:
    attempt.require_known([player], attempt.game.record.members)
    admin = player != attempt.me and await attempt.as_admin()
    return await attempt.send(cmd.Leave, target=player, admin=admin)


async def fill_with_computers(attempt: Attempt) -> Answer:
    view = attempt.view
    seated = len(view.players)
    wanted = GOOD_TABLE - seated
    if view.plan.name == CUSTOM:
        room_in_deck = -missing_cards(view.plan.decks[0], seated)
        wanted = max(room_in_deck, wanted) if view.plan.follows else room_in_deck
    if wanted < 1:
        say = attempt.roster.say
        raise Declined(say("There are enough players. Tap Deal, or add a computer under More."))
    return await add_computers(attempt, min(wanted, view.rules.max_players - seated))


async def add_computers(attempt: Attempt, wanted: int) -> Answer:
    admin, lobbies = await _as_admin_unless_open(attempt), attempt.service.lobbies
    outcome = await lobbies.add_computers(
        attempt.game.id, attempt.actor.sender, COMPUTER_LABELS, wanted, admin=admin
    )
    return attempt.answer(outcome)


async def remove_computer(attempt: Attempt) -> Answer:
    if not (computers := attempt.view.computers):
        raise Declined(attempt.roster.say("No computer is playing."))
    return await change(attempt, cmd.Leave, target=computers[-1])


async def change_pace(attempt: Attempt, pace: Pace | None) -> Answer:
    """It lasts while this table plays on. The group's own pace is among its settings."""
    settings = attempt.view.settings
    pace = pace or _NEXT_PACE.get(settings.pace, "normal")
    return await change(attempt, cmd.Configure, settings=settings.model_copy(update={"pace": pace}))


async def deal(attempt: Attempt) -> Answer:
    admin, lobbies = await attempt.as_admin(), attempt.service.lobbies
    return attempt.answer(await lobbies.deal(attempt.game.id, attempt.actor.sender, admin=admin))


async def change(attempt: Attempt, kind: type[cmd.WithRights], **fields: Any) -> Answer:
    """For what any player may change until the host locks it."""
    return await attempt.send(kind, admin=await _as_admin_unless_open(attempt), **fields)


async def _as_admin_unless_open(attempt: Attempt) -> bool:
    return await attempt.as_admin(players_may=not attempt.view.locked)

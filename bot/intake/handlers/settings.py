"""A group's settings."""

from bot.intake.handlers.arguments import one_of
from bot.intake.request import Refused, Request
from bot.locales import LANGUAGES, words
from bot.screens.answers import NO_GAME
from bot.screens.lobby.deck import DECK_NAMES, PACE_NAMES
from bot.screens.markup import lines
from bot.screens.screen import Screen
from bot.screens.settings import (
    DURATIONS,
    HEARING,
    LOBBY_DECK,
    PAGES,
    SWITCHES,
    TIMING_WARNING,
    settings_page,
)
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.phase import Phase
from eventstore.service.games import Sender


async def open_settings(request: Request) -> None:
    request.reply(await _page(request, "main"), "settings")


async def turn_page(request: Request) -> None:
    await _require_admin(request)
    await _show(request, one_of(request, PAGES))


async def change(request: Request) -> None:
    name = one_of(request, ("language", "deck", "pace", HEARING, *DURATIONS, *SWITCHES))
    await _require_admin(request)
    service, group = request.service, request.group
    if name == "language":
        request.say = words(one_of(request, LANGUAGES, 1))
        await service.groups.set(group, language=request.say.language)
    elif name == "pace":
        await service.groups.choose(group, name, one_of(request, PACE_NAMES, 1))
    elif name == "deck":
        await service.groups.set(group, plan=_plan(request), plan_chosen_at=service.clock.now())
    elif name == HEARING:
        await service.groups.set(group, ignores_talk=one_of(request, ("0", "1"), 1) == "0")
    elif name in DURATIONS:
        await service.groups.choose(
            group, name, int(one_of(request, set(map(str, DURATIONS[name][1])), 1))
        )
    else:
        await service.groups.choose(group, name, one_of(request, ("0", "1"), 1) == "1")

    settings = await service.groups.settings(group)
    for game in request.games.in_group(group):
        # A lobby keeps the pace that its own players chose, unless that is what has changed.
        pace = settings.pace if name == "pace" else game.view().settings.pace
        paced = settings.model_copy(update={"pace": pace})
        if game.phase is Phase.LOBBY and game.view().settings != paced:
            await request.games.send(
                game.id, Sender(request.user), cmd.Configure, settings=paced, admin=True
            )
        request.deps.presenter.refresh(game.id)
    await _show(request, "main")
    say, warns = request.say, name == "early_dawn" and settings.early_dawn
    saved = {
        "language": say("Saved."),
        HEARING: say("Saved."),
        "deck": say("Saved. It applies from the next lobby on."),
    }.get(name, say("Saved. It applies from the next deal on."))
    request.answer(lines(saved, say(TIMING_WARNING) if warns else None), stays=warns)


def _plan(request: Request) -> DeckPlan:
    name = one_of(request, (*DECK_NAMES, LOBBY_DECK), 1)
    if name != LOBBY_DECK:
        return DeckPlan(name=name)
    if game := request.game_here():
        return game.view().plan
    raise Refused(request.say(NO_GAME))


async def _require_admin(request: Request) -> None:
    if not await request.is_admin():
        raise Refused(request.say("Only an admin of this group can change its settings."))


async def _page(request: Request, page: str) -> Screen:
    groups = request.service.groups
    group, settings = await groups.get(request.group), await groups.settings(request.group)
    hears_talk = not group.ignores_talk
    return settings_page(request.say, settings, group.plan.name, page, hears_talk=hears_talk)


async def _show(request: Request, page: str) -> None:
    request.edit(await _page(request, page))

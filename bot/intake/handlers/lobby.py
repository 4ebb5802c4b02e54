"""Opening a game, its pace and the deal."""

from typing import NoReturn

from bot.intake.request import Refused, Request
from bot.locales import closest_language, words
from bot.screens.answers import OLD_GAME, refusal_text, remedy
from bot.screens.lobby.table import join_button
from bot.screens.play.comings import next_game_button
from bot.screens.screen import keyboard
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.refusals import Refusal, Why
from eventstore.service.handle import GameHandle

_NEXT_PACE = {"normal": "quick", "quick": "relaxed", "relaxed": "normal"}


async def new_game(request: Request) -> None:
    if request.incoming.game:  # The button of a stopped game, which keeps its seats and its deck.
        await play_again(request)
        return
    await _prepare_table(request)
    lobbies, topic = request.service.lobbies, request.incoming.topic
    request.acknowledge(await lobbies.open(request.group, topic, request.newcomer))


async def play_again(request: Request) -> None:
    last = await request.games.find(request.incoming.game)
    if last is None or not last.phase.ended or not request.may_see(last):
        raise Refused(request.say(OLD_GAME))
    # A tap on an old message does not say which topic it came from.
    request.incoming.topic = last.record.topic
    lobbies = request.service.lobbies
    if game := request.game_here():
        request.acknowledge(await lobbies.join(game.id, request.newcomer))
    else:
        await _prepare_table(request)
        request.acknowledge(await lobbies.play_again(last.id, request.newcomer))


async def _prepare_table(request: Request) -> None:
    """Refuses if it is taken. A group's first game settles the group's language."""
    incoming, groups = request.incoming, request.service.groups
    request.require_user()
    if game := request.game_here():
        roster = request.roster(game)
        if game.phase is Phase.LOBBY:
            text, way_in = (
                request.say("A game is already open here. Tap Join."),
                join_button(roster),
            )
        else:
            text = request.say("A game is already open here. Tap Next game to queue for a seat.")
            way_in = next_game_button(roster)
        raise Refused(text, keyboard([way_in]))
    request.refuse_if_churning()
    language = (await groups.get(request.group)).language or closest_language(incoming.language)
    await groups.set(request.group, language=language, title=incoming.title)
    request.say = words(language)


async def change_pace(request: Request) -> None:
    """It lasts the evening. Only an admin's choice is kept for the group."""
    game = await request.game()
    admin, settings = await request.is_admin(), game.view().settings
    settings = settings.model_copy(update={"pace": _NEXT_PACE[settings.pace]})
    outcome = await request.send(game, cmd.Configure, settings=settings, admin=admin)
    if admin and not outcome.refusal:
        await request.service.groups.choose(request.group, "pace", settings.pace)


async def deal(request: Request) -> None:
    game = await request.game()
    admin = await request.acts_as_admin(game)
    request.acknowledge(await request.service.lobbies.deal(game.id, request.sender, admin=admin))


def refuse(request: Request, game: GameHandle, why: Why) -> NoReturn:
    roster, view, refusal = request.roster(game), request.view(game), Refusal(why=why)
    raise Refused(refusal_text(roster, view, refusal), remedy(roster, view, refusal))

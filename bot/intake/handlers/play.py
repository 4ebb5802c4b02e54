"""The night, the day and the vote."""

import asyncio

from bot.intake.request import Request
from bot.screens import captions, guide
from bot.screens.play.learning import the_cards
from bot.screens.secrets import secrets_text
from engine.game import commands as cmd
from engine.game.phase import Phase
from eventstore.service.handle import GameHandle

_PANEL_PATIENCE = 3


async def show_secrets(request: Request) -> None:
    game = await request.game()
    view = request.view(game)
    if view.secrets and view.secrets.look_waiting:
        await request.send(game, cmd.Look, round=view.round)
    else:
        request.answer(secrets_text(request.roster(game), view, on_panel=request.on_panel(game)))


async def show_panel(request: Request) -> None:
    game = await request.game()
    if request.incoming.private:
        request.deps.presenter.show_panel(game, game.record.alias_of(request.user))
    request.refresh_panels(game)
    await show_secrets(request)


async def open_panel(request: Request) -> None:
    game = await request.game()
    if game.dealt and game.seats(request.user):
        request.answered = True
        request.deps.tasks.start(_open_or_pop_up(request, game), "a panel")
    else:
        await show_secrets(request)


async def _open_or_pop_up(request: Request, game: GameHandle) -> None:
    """A tap cannot wait long for its answer, so a slow panel is preceded by the pop-up."""
    deps, say, roster = request.deps, request.say, request.roster(game)
    query = request.incoming.query or ""
    opening = deps.tasks.start(
        deps.panels.open(request.here, query, roster, request.user), "a panel"
    )
    await asyncio.wait([opening], timeout=_PANEL_PATIENCE)
    if opening.done() and not opening.exception() and opening.result():
        look = say(captions.MY_CARD if game.phase is Phase.NIGHT else captions.WHAT_I_SAW)
        text = say("Only you can see your panel. If it does not appear, tap {button}.", button=look)
        request.answer(text, stays=False)
    else:
        request.answer(secrets_text(roster, request.view(game)))


async def how_to_play(request: Request) -> None:
    request.answer(guide.rules(request.say))


async def explain_cards(request: Request) -> None:
    game = await request.game()
    request.answer(the_cards(request.roster(game), game.view()))


async def pick(request: Request) -> None:
    game = await request.game()
    await request.send(game, cmd.Pick, round=request.number(), place=_place(request, game, 1))


async def act(request: Request) -> None:
    game = await request.game()
    places = [_place(request, game, index) for index in range(1, len(request.incoming.args))]
    await request.send(game, cmd.Act, round=request.number(), places=places)


async def ready(request: Request) -> None:
    await request.send(await request.game(), cmd.Ready)


async def extend(request: Request) -> None:
    await request.send(await request.game(), cmd.Extend)


async def vote(request: Request) -> None:
    game = await request.game()
    await request.send(game, cmd.Vote, target=_place(request, game, 0))


async def post_again(request: Request) -> None:
    request.deps.presenter.post_again(await request.game())


def _place(request: Request, game: GameHandle, index: int) -> str:
    """Only what this game's buttons offer, so that forged data never reaches the log."""
    return request.one_of(game.places, index)

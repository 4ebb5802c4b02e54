"""The night, the day and the vote."""

from bot.intake.request import Refused, Request
from bot.screens.secrets import secrets_text
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.rulesets import NEWEST
from eventstore.service.handle import GameHandle


async def show_secrets(request: Request) -> None:
    game = await request.game()
    view = request.view(game)
    if view.secrets and view.secrets.look_waiting:
        await request.send(game, cmd.Look, round=view.round)
    else:
        request.answer(secrets_text(request.roster(game), view))


async def show_panel(request: Request) -> None:
    game = await request.game()
    request.deps.presenter.show_panel(game, game.record.alias_of(request.user))
    await show_secrets(request)


async def pick(request: Request) -> None:
    game = await request.game()
    await request.send(game, cmd.Pick, round=request.number(), place=_place(request, game, 1))


async def act(request: Request) -> None:
    game = await request.game()
    places = [_place(request, game, index) for index in range(1, len(request.incoming.args))]
    await request.send(game, cmd.Act, round=request.number(), places=places)


async def claim(request: Request) -> None:
    await request.send(
        await request.game(), cmd.Claim, story=Story(role=request.one_of(NEWEST.roles))
    )


async def ready(request: Request) -> None:
    await request.send(await request.game(), cmd.Ready)


async def extend(request: Request) -> None:
    await request.send(await request.game(), cmd.Extend)


async def start_vote(request: Request) -> None:
    if request.incoming.text:
        raise Refused(request.say("Votes are secret. Tap a name, or send that to me in private."))
    await request.send(await request.game(), cmd.StartVote)


async def vote(request: Request) -> None:
    game = await request.game()
    await request.send(game, cmd.Vote, target=_place(request, game, 0))


async def post_again(request: Request) -> None:
    request.deps.presenter.post_again(await request.game())


async def stop(request: Request) -> None:
    game = await request.game()
    is_host = game.record.alias_of(request.incoming.user) == game.view().host
    await request.send(game, cmd.Stop, admin=not is_host and await request.is_admin())


def _place(request: Request, game: GameHandle, index: int) -> str:
    """Only what this game's buttons offer, so that forged data never reaches the log."""
    return request.one_of(game.places, index)

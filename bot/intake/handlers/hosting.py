"""The host's controls, and their menu."""

from bot.intake.handlers.lobby import refuse
from bot.intake.handlers.seats import named_player
from bot.intake.request import Refused, Request
from bot.screens.lobby.editor import EDITOR_PAGES
from bot.screens.lobby.hosting import HOST_PAGES
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.places import Player
from engine.refusals import Why
from engine.settings import SECOND
from eventstore.service.handle import GameHandle


async def open_menu(request: Request) -> None:
    """In play it is for every player, since any of them may have to go."""
    game = await request.game()
    if game.phase is Phase.LOBBY:
        await _require_rights(request, game)
    elif not game.seats(request.incoming.user) and not await request.is_admin():
        refuse(request, game, Why.NOT_SEATED)
    page = "unseat" if game.phase is Phase.LOBBY else game.period
    request.deps.presenter.open_menu(game, page)


async def turn_menu(request: Request) -> None:
    game, page = await request.game(), request.one_of((*EDITOR_PAGES, *HOST_PAGES))
    if game.phase is not Phase.LOBBY:
        refuse(request, game, Why.ALREADY_DEALT)
    if page in HOST_PAGES:
        await _require_rights(request, game)
    request.deps.presenter.turn_menu_to(game.id, page)


async def close_menu(request: Request) -> None:
    game = await request.game()
    if not game.seats(request.incoming.user) and not await request.is_admin():
        refuse(request, game, Why.NOT_SEATED)
    request.deps.presenter.turn_menu_to(game.id, None)


async def typed_host(request: Request) -> None:
    game = await request.game()
    if target := named_player(request, game):
        await _crown(request, game, target)
    else:
        await open_menu(request)


async def make_host(request: Request) -> None:
    game = await request.game()
    await _crown(request, game, request.one_of(game.record.members))


async def _crown(request: Request, game: GameHandle, target: Player) -> None:
    await request.send(game, cmd.MakeHost, target=target, admin=await request.acts_as_admin(game))


async def lock(request: Request) -> None:
    game, locked = await request.game(), request.one_of(("0", "1")) == "1"
    await request.send(game, cmd.Lock, locked=locked, admin=await request.acts_as_admin(game))


async def hand_over(request: Request) -> None:
    game = await request.game()
    me = game.record.alias_of(request.incoming.user)
    named = request.one_of(game.players) if request.incoming.args else named_player(request, game)
    target = named or me
    admin = target != me and await request.acts_as_admin(game)
    await request.send(game, cmd.HandOver, target=target, admin=admin)


async def stay(request: Request) -> None:
    await request.send(await request.game(), cmd.Stay)


async def start_vote(request: Request) -> None:
    if request.incoming.text:
        raise Refused(request.say("Votes are secret. Tap a name, or send that to me in private."))
    game = await request.game()
    await request.send(game, cmd.StartVote, admin=await request.acts_as_admin(game))


async def stop(request: Request) -> None:
    game = await request.game()
    admin = await request.acts_as_admin(game)
    if request.incoming.user is None:
        await request.send(game, cmd.Stop, admin=admin)
    else:
        lobbies = request.service.lobbies
        request.acknowledge(await lobbies.stop(game.id, request.newcomer, admin=admin))


async def show_time(request: Request) -> None:
    game, say = await request.game(), request.say
    if game.phase is Phase.LOBBY:
        host = request.roster(game).name(game.view().host)
        request.answer(say("No clock is running. The game begins when {host} deals.", host=host))
        return
    now = request.service.clock.now()
    left = max(game.ends_at - now, SECOND) if game.ends_at else game.view().length
    request.answer(say("Time left: {time}.", time=say.duration(left)), about="time")


async def _require_rights(request: Request, game: GameHandle) -> None:
    is_host = game.record.alias_of(request.incoming.user) == game.view().host
    if not is_host and not await request.is_admin():
        refuse(request, game, Why.ONLY_THE_HOST)

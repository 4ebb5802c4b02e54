"""Taking a seat or a place in the queue, giving it up, and seating computers."""

from bot.intake.handlers.lobby import refuse
from bot.intake.labels import COMPUTER_LABELS
from bot.intake.request import Refused, Request
from bot.screens.markup import lines
from bot.screens.play.comings import queue_line
from engine.decks.plan import CUSTOM, missing_cards
from engine.game import commands as cmd
from engine.places import Player
from engine.refusals import Why
from eventstore.service.handle import GameHandle

GOOD_TABLE = 5
"""How many seats one tap fills with computers."""


async def join(request: Request) -> None:
    # Next game means whichever is at the table now, even on the message of one that has ended.
    current = request.game_here() if request.incoming.verb == "next" else None
    game = current or await request.game()
    request.acknowledge(await request.service.lobbies.join(game.id, request.newcomer))


async def leave(request: Request) -> None:
    game = await request.game()
    if target := named_player(request, game):
        await _unseat(request, game, target)
    elif (me := game.record.alias_of(request.user)) in game.view().queue:
        await request.send(game, cmd.Unqueue)
    else:
        await request.send(game, cmd.Leave, target=me)


async def unseat(request: Request) -> None:
    game = await request.game()
    await _unseat(request, game, request.one_of(game.record.members))


async def _unseat(request: Request, game: GameHandle, target: Player) -> None:
    is_own = target == game.record.alias_of(request.incoming.user)
    admin = not is_own and await request.acts_as_admin(game)
    await request.send(game, cmd.Leave, target=target, admin=admin)


def named_player(request: Request, game: GameHandle) -> Player | None:
    """Whom a typed command names: by label, by @username, by a mention, or by replying to them."""
    incoming, members = request.incoming, game.record.members
    typed = incoming.text.strip(" .,!?")
    for player in game.players:
        if (username := members[player].username) and typed.lower() == f"@{username.lower()}":
            return player
    if incoming.about and not typed:
        if not game.seats(incoming.about):
            refuse(request, game, Why.NO_SUCH_PLAYER)
        return game.record.alias_of(incoming.about)
    named = request.places_typed(game)
    if len(named) > 1:
        raise Refused(request.say("Name one player."))
    return named[0] if named else None


async def left_group(request: Request) -> None:
    if request.incoming.about:
        await request.service.lobbies.left_group(request.group, request.incoming.about)


async def show_players(request: Request) -> None:
    game = await request.game()
    roster, view = request.roster(game), game.view()
    playing = request.say(
        "At the table: {players}. {host} is the host.",
        players=roster.names(view.players),
        host=roster.name(view.host),
    )
    request.answer(lines(playing, queue_line(roster, view)))


async def add_computer(request: Request) -> None:
    await _seat_computers(request, await request.game(), 1)


async def fill_with_computers(request: Request) -> None:
    game = await request.game()
    seated, view = len(game.players), game.view()
    wanted = GOOD_TABLE - seated
    if view.plan.name == CUSTOM:
        room_in_deck = -missing_cards(view.plan.decks[0], seated)
        wanted = max(room_in_deck, wanted) if view.plan.follows else room_in_deck
    if wanted < 1:
        raise Refused(request.say("There are enough players. Tap Deal, or Add computer."))
    await _seat_computers(request, game, min(wanted, view.rules.max_players - seated))


async def _seat_computers(request: Request, game: GameHandle, wanted: int) -> None:
    lobbies, admin = request.service.lobbies, await request.acts_as_admin(game, players_may=True)
    request.acknowledge(
        await lobbies.add_computers(game.id, request.sender, COMPUTER_LABELS, wanted, admin=admin)
    )


async def remove_computer(request: Request) -> None:
    game = await request.game()
    if not (computers := game.view().computers):
        raise Refused(request.say("No computer is playing."))
    admin = await request.acts_as_admin(game, players_may=True)
    await request.send(game, cmd.Leave, target=computers[-1], admin=admin)

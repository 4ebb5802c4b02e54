"""Reading and changing the deck."""

from typing import Any

from bot.intake.handlers.lobby import refuse
from bot.intake.request import Refused, Request
from bot.intake.typed import read_roles
from bot.screens.lobby.deck import DECK_NAMES, deck_summary
from bot.screens.screen import Screen
from engine.decks.plan import DeckPlan
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.places import Deck
from engine.refusals import Why
from engine.rulesets import NEWEST


async def show_deck(request: Request) -> None:
    game = await request.game()
    request.reply(Screen(deck_summary(request.say, request.view(game))))


async def open_editor(request: Request) -> None:
    game = await request.game()
    if game.phase is not Phase.LOBBY:
        refuse(request, game, Why.ALREADY_DEALT)
    request.deps.presenter.open_menu(game, "base")


async def add_cards(request: Request) -> None:
    await _change(request, cmd.ChangeDeck, add=_cards(request))


async def remove_cards(request: Request) -> None:
    await _change(request, cmd.ChangeDeck, remove=_cards(request))


async def fit_deck(request: Request) -> None:
    await _change(request, cmd.FitDeck)


async def reset_deck(request: Request) -> None:
    await _change(request, cmd.UsePlan, plan=DeckPlan())


async def use_named_deck(request: Request) -> None:
    plan = request.service.lobbies.named_plan(request.one_of(DECK_NAMES))
    await _change(request, cmd.UsePlan, plan=plan)


async def _change(request: Request, kind: type[cmd.WithRights], **fields: Any) -> None:
    game = await request.game()
    admin = await request.acts_as_admin(game, players_may=not game.view().locked)
    await request.send(game, kind, admin=admin, **fields)


def _cards(request: Request) -> Deck:
    if request.incoming.kind == "tap":
        return (request.one_of(NEWEST.roles),)
    if cards := read_roles(request.incoming.text, request.say):
        return cards
    raise Refused(
        request.say("Name the roles, like this: /{command} hunter", command=request.incoming.verb)
    )

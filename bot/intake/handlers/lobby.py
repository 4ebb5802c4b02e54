"""Opening a game, its seats, its deck and the deal."""

from bot.delivery.slots import EDITOR
from bot.intake.labels import COMPUTER_LABELS
from bot.intake.request import Refused, Request
from bot.intake.typed import place_names, read_places, read_roles
from bot.locales import closest_language, words
from bot.screens.answers import OLD_GAME, refusal_text
from bot.screens.lobby import DECK_NAMES, EDITOR_PAGES, GOOD_TABLE, deck_summary
from bot.screens.screen import Screen
from engine.decks.plan import DeckPlan, missing_cards
from engine.game import commands as cmd
from engine.game.phase import Phase
from engine.places import Deck
from engine.refusals import Refusal, Why
from engine.rulesets import NEWEST
from eventstore.service.handle import GameHandle

_NEXT_PACE = {"normal": "quick", "quick": "relaxed", "relaxed": "normal"}


async def new_game(request: Request) -> None:
    await _prepare_table(request)
    lobbies, topic = request.service.lobbies, request.incoming.topic
    request.acknowledge(await lobbies.open(request.group, topic, request.newcomer))


async def play_again(request: Request) -> None:
    last = await request.games.find(request.incoming.game)
    if last is None or last.phase is not Phase.FINISHED or not request.may_see(last):
        raise Refused(request.say(OLD_GAME))
    # A tap on an old message does not say which topic it came from.
    request.incoming.topic = last.record.topic
    lobbies = request.service.lobbies
    if (game := request.game_here()) and game.phase is Phase.LOBBY:
        request.acknowledge(await lobbies.join(game.id, request.newcomer))
    else:
        await _prepare_table(request)
        request.acknowledge(await lobbies.play_again(last.id, request.newcomer))


async def _prepare_table(request: Request) -> None:
    """Refuses if it is taken. A group's first game settles the group's language."""
    incoming, groups = request.incoming, request.service.groups
    request.require_user()
    if game := request.game_here():
        _refuse(request, game, Why.ALREADY_OPEN)
    request.refuse_if_churning()
    language = (await groups.get(request.group)).language or closest_language(incoming.language)
    await groups.set(request.group, language=language, title=incoming.title)
    request.say = words(language)


async def join(request: Request) -> None:
    game = await request.game()
    request.acknowledge(await request.service.lobbies.join(game.id, request.newcomer))


async def leave(request: Request) -> None:
    game = await request.game()
    me = game.record.alias_of(request.incoming.user)
    named = read_places(request.incoming.text, place_names(request.roster(game), game))
    if len(named) > 1:
        raise Refused(request.say("Name one player."))
    target = named[0] if named else game.record.alias_of(request.user)
    needs_rights = me not in (target, game.view().host)
    await request.send(
        game, cmd.Leave, target=target, admin=needs_rights and await request.is_admin()
    )


async def add_computer(request: Request) -> None:
    await _seat_computers(request, await request.game(), 1)


async def fill_with_computers(request: Request) -> None:
    game = await request.game()
    seated, public = len(game.players), game.view()
    if public.plan.name == "custom":
        wanted = -missing_cards(public.deck, seated)
    else:
        wanted = GOOD_TABLE - seated
    if wanted < 1:
        raise Refused(request.say("There are enough players. Tap Deal, or Add computer."))
    await _seat_computers(request, game, min(wanted, NEWEST.max_players - seated))


async def _seat_computers(request: Request, game: GameHandle, wanted: int) -> None:
    lobbies = request.service.lobbies
    request.acknowledge(
        await lobbies.add_computers(game.id, request.sender, COMPUTER_LABELS, wanted)
    )


async def remove_computer(request: Request) -> None:
    game = await request.game()
    if not (computers := game.view().computers):
        raise Refused(request.say("No computer is playing."))
    await request.send(game, cmd.Leave, target=computers[-1])


async def show_deck(request: Request) -> None:
    game = await request.game()
    request.reply(Screen(deck_summary(request.say, request.view(game))))


async def open_editor(request: Request) -> None:
    game = await _in_lobby(request)
    request.deps.presenter.post_again(game, EDITOR)
    request.deps.presenter.turn_editor_to(game.id, "base")


async def turn_editor(request: Request) -> None:
    game = await _in_lobby(request)
    request.deps.presenter.turn_editor_to(game.id, request.one_of(EDITOR_PAGES))


async def add_cards(request: Request) -> None:
    await request.send(await request.game(), cmd.ChangeDeck, add=_cards(request))


async def remove_cards(request: Request) -> None:
    await request.send(await request.game(), cmd.ChangeDeck, remove=_cards(request))


async def reset_deck(request: Request) -> None:
    await request.send(await request.game(), cmd.UsePlan, plan=DeckPlan())


async def use_named_deck(request: Request) -> None:
    game = await request.game()
    plan = request.service.lobbies.named_plan(request.one_of(DECK_NAMES))
    await request.send(game, cmd.UsePlan, plan=plan)


async def change_pace(request: Request) -> None:
    game = await request.game()
    settings = game.view().settings
    settings = settings.model_copy(update={"pace": _NEXT_PACE[settings.pace]})
    if not (await request.send(game, cmd.Configure, settings=settings)).refusal:
        await request.service.groups.choose(request.group, "pace", settings.pace)


async def deal(request: Request) -> None:
    game = await request.game()
    request.require_user()
    request.acknowledge(await request.service.lobbies.deal(game.id, request.sender))


def _cards(request: Request) -> Deck:
    if request.incoming.kind == "tap":
        return (request.one_of(NEWEST.roles),)
    if cards := read_roles(request.incoming.text, request.say):
        return cards
    raise Refused(
        request.say("Name the roles, like this: /{command} hunter", command=request.incoming.verb)
    )


async def _in_lobby(request: Request) -> GameHandle:
    game = await request.game()
    if game.phase is not Phase.LOBBY:
        _refuse(request, game, Why.ALREADY_DEALT)
    return game


def _refuse(request: Request, game: GameHandle, why: Why) -> None:
    raise Refused(refusal_text(request.roster(game), request.view(game), Refusal(why=why)))

"""Opening a game, its seats, its deck and the deal."""

from collections.abc import Sequence
from dataclasses import replace

from bot.delivery.slots import EDITOR
from bot.intake.labels import new_computers, new_member
from bot.intake.request import Refused, Request
from bot.intake.typed import place_names, read_places, read_roles
from bot.locales import closest_language, words
from bot.screens.answers import OLD_GAME, refusal_text
from bot.screens.lobby import DECK_NAMES, EDITOR_PAGES, GOOD_TABLE, deck_summary
from bot.screens.screen import Screen
from engine.chance import Chance
from engine.decks.deck import Deck, DeckPlan, missing_cards
from engine.decks.named import NAMED, surprise_plan
from engine.game import commands as cmd
from engine.game.state import Phase
from engine.places import GUEST, MAX_PLAYERS
from engine.refusals import Refusal, Why
from engine.roles import ROLES
from eventstore.log.projector import Game
from eventstore.log.records import GameRecord, Member
from eventstore.service.games import Enrolment

_NEXT_PACE = {"normal": "quick", "quick": "relaxed", "relaxed": "normal"}


def named_plan(request: Request, name: str) -> DeckPlan:
    if name == "surprise":
        return surprise_plan(Chance(request.service.seeds.deck_seed(), "surprise"))
    return NAMED.get(name, DeckPlan())


async def new_game(request: Request) -> None:
    plan = (await request.service.groups.get(request.group)).plan
    await _open(request, named_plan(request, plan.name) if plan.name in DECK_NAMES else plan, [])


async def play_again(request: Request) -> None:
    last = await request.games.find(request.incoming.game)
    if last is None or not last.state.outcome or not request.may_see(last):
        raise Refused(request.say(OLD_GAME))
    # A tap on an old message does not say which topic it came from.
    request.incoming.topic = last.record.topic
    if (game := request.game_here()) and game.state.phase is Phase.LOBBY:
        await _take_seat(request, game)
        return
    voters = [last.record.members[p] for p in last.state.players if p in last.state.votes]
    async with request.service.copying_people:
        known = [
            each for each in voters if not each.user or await request.service.remembers(each.user)
        ]
        await _open(request, last.state.lobby.plan, known)


async def _open(request: Request, plan: DeckPlan, returning: Sequence[Member]) -> None:
    incoming, user = request.incoming, request.user
    if game := request.game_here():
        _refuse(request, game, Why.ALREADY_OPEN)
    language = (await request.service.groups.get(request.group)).language
    language = language or closest_language(incoming.language)
    group = await request.service.groups.set(request.group, language=language, title=incoming.title)
    await request.remember_sender()
    request.say = words(language)

    others = [member for member in returning if member.label and member.user != user]
    seated = [new_member(request.say, user, incoming.name, others)]
    seated += others
    members = {f"p{number}": member for number, member in enumerate(seated[:MAX_PLAYERS], 1)}
    record = GameRecord(
        id=request.service.seeds.game_id(),
        group=request.group,
        topic=incoming.topic,
        opened_at=request.service.clock.now(),
        members=_salted(request, members),
    )
    owner, *guests = members
    command = cmd.Open(
        at=record.opened_at,
        player=owner,
        seed=request.service.seeds.game_seed(),
        settings=group.settings(request.deps.config.game_defaults),
        plan=plan,
        others=tuple(guests),
        computers=tuple(alias for alias, member in members.items() if not member.user),
    )
    request.acknowledge(await request.games.open(record, command, incoming.receipt))


async def join(request: Request) -> None:
    await _take_seat(request, await request.game())


async def _take_seat(request: Request, game: Game) -> None:
    user = request.user

    def prepare(game: Game) -> Enrolment:
        members, alias = game.record.members, game.record.alias_of(user)
        if alias == GUEST:
            alias = f"p{len(members) + 1}"
        seated = [members[player] for player in game.state.players]
        member = new_member(request.say, user, request.incoming.name, seated)
        return Enrolment(
            cmd.Join(at=request.service.clock.now(), player=alias),
            _salted(request, {alias: member}),
        )

    if game.state.phase is Phase.LOBBY:
        await request.remember_sender()
    await request.publish(game, prepare)


async def leave(request: Request) -> None:
    game = await request.game()
    me = game.record.alias_of(request.incoming.user)
    named = read_places(request.incoming.text, place_names(request.roster(game), game.state))
    if len(named) > 1:
        raise Refused(request.say("Name one player."))
    target = named[0] if named else game.record.alias_of(request.user)
    needs_rights = me not in (target, game.state.lobby.owner)
    await request.send(
        game, cmd.Leave, target=target, admin=needs_rights and await request.is_admin()
    )


async def add_computer(request: Request) -> None:
    await _seat_computers(request, await request.game(), 1)


async def fill_with_computers(request: Request) -> None:
    game = await request.game()
    seated = len(game.state.players)
    if game.state.lobby.plan.name == "custom":
        wanted = -missing_cards(game.state.deck, seated)
    else:
        wanted = GOOD_TABLE - seated
    if wanted < 1:
        raise Refused(request.say("There are enough players. Tap Deal, or Add computer."))
    await _seat_computers(request, game, min(wanted, MAX_PLAYERS - seated))


async def _seat_computers(request: Request, game: Game, wanted: int) -> None:
    def prepare(game: Game) -> Enrolment:
        computers = new_computers(game.record.members, game.state.players, wanted)
        player = game.record.alias_of(request.user)
        return Enrolment(
            cmd.AddComputers(
                at=request.service.clock.now(), player=player, computers=tuple(computers)
            ),
            _salted(request, computers),
        )

    await request.publish(game, prepare)


async def remove_computer(request: Request) -> None:
    game = await request.game()
    if not game.state.lobby.computers:
        raise Refused(request.say("No computer is playing."))
    await request.send(game, cmd.Leave, target=game.state.lobby.computers[-1])


async def show_deck(request: Request) -> None:
    game = await request.game()
    request.reply(Screen(deck_summary(request.say, request.view(game))))


async def open_editor(request: Request) -> None:
    game = await _in_lobby(request)
    request.deps.presenter.post_again(game, EDITOR)
    request.deps.presenter.turn_editor_to(game.record.id, "base")


async def turn_editor(request: Request) -> None:
    game = await _in_lobby(request)
    request.deps.presenter.turn_editor_to(game.record.id, request.one_of(EDITOR_PAGES))


async def add_cards(request: Request) -> None:
    await request.send(await request.game(), cmd.ChangeDeck, add=_cards(request))


async def remove_cards(request: Request) -> None:
    await request.send(await request.game(), cmd.ChangeDeck, remove=_cards(request))


async def reset_deck(request: Request) -> None:
    await request.send(await request.game(), cmd.UsePlan, plan=DeckPlan())


async def use_named_deck(request: Request) -> None:
    await request.send(
        await request.game(), cmd.UsePlan, plan=named_plan(request, request.one_of(DECK_NAMES))
    )


async def change_pace(request: Request) -> None:
    game = await request.game()
    pace = _NEXT_PACE[game.state.lobby.settings.pace]
    settings = game.state.lobby.settings.model_copy(update={"pace": pace})
    if not isinstance((await request.send(game, cmd.Configure, settings=settings)).result, Refusal):
        await request.service.choose(request.group, "pace", pace)


async def deal(request: Request) -> None:
    def prepare(game: Game) -> cmd.Deal:
        player, members = game.record.alias_of(request.user), game.record.members
        labels = {seat: members[seat].label_hash for seat in game.state.players}
        return cmd.Deal(at=request.service.clock.now(), player=player, labels=labels)

    await request.publish(await request.game(), prepare)


def _salted(request: Request, members: dict[str, Member]) -> dict[str, Member]:
    return {alias: replace(m, salt=request.service.seeds.salt()) for alias, m in members.items()}


def _cards(request: Request) -> Deck:
    if request.incoming.kind == "tap":
        return (request.one_of(ROLES),)
    if cards := read_roles(request.incoming.text, request.say):
        return cards
    raise Refused(
        request.say("Name the roles, like this: /{command} hunter", command=request.incoming.verb)
    )


async def _in_lobby(request: Request) -> Game:
    game = await request.game()
    if game.state.phase is not Phase.LOBBY:
        _refuse(request, game, Why.ALREADY_DEALT)
    return game


def _refuse(request: Request, game: Game, why: Why) -> None:
    raise Refused(refusal_text(request.roster(game), request.view(game), Refusal(why=why)))

"""Commands that only tell something."""

from bot.intake.handlers import panels, puzzle, sharing
from bot.intake.handlers.arguments import one_of
from bot.intake.handlers.chats import greet
from bot.intake.handlers.replay import show_replay
from bot.intake.request import Refused, Request
from bot.intake.typed import read_roles
from bot.screens import guide, table_link
from bot.screens.help import help_pages
from bot.screens.lobby.deck import deck_summary
from bot.screens.lobby.table import queue_line
from bot.screens.markup import lines, paragraphs
from bot.screens.puzzle.messages import START_PAYLOAD as PUZZLE_PAYLOAD
from bot.screens.screen import Screen
from bot.screens.stats import DAMAGED, NO_GAMES, PAGES, last_games, leaderboard, player_stats
from engine.game.phase import Phase
from engine.settings import SECOND
from eventstore.scores.leaderboard import SPANS

_MOST_ROLES_EXPLAINED = 5


async def start(request: Request) -> None:
    bot, (purpose, _, game_id) = request.deps.bot, request.incoming.text.partition("_")
    if not request.incoming.private:
        # The link that adds the bot also sends this command, with a purpose.
        greet(request, is_admin=False, unless_just_greeted=bool(purpose))
    elif purpose == "replay":
        await show_replay(request, game_id)
    elif purpose == table_link.START_PAYLOAD and (app := request.deps.presenter.app):
        # Anybody can make such a link. The table itself asks who has opened it.
        game_id = game_id if game_id.isascii() and game_id.isalnum() else ""
        request.reply(table_link.invitation(request.say, app, game_id))
    elif purpose == sharing.START_PAYLOAD:
        await sharing.send_to_forward(request, game_id)
    elif purpose == PUZZLE_PAYLOAD:
        await puzzle.today(request)
    elif purpose == "notify":
        request.answer(request.say("I will tell you when the next game opens."))
    elif purpose != panels.START_PAYLOAD or not panels.bring_down_in_private(request):
        request.reply(guide.private_welcome(request.say, bot.username))


async def help_(request: Request) -> None:
    request.reply(Screen(guide.help_text(request.say, private=request.incoming.private)))


async def help_in_game(request: Request) -> None:
    game = await request.game()
    request.answer(help_pages(request.roster(game), game.view()))


async def post_again(request: Request) -> None:
    request.deps.presenter.post_again(await request.game())
    request.brought_buttons = True


async def show_deck(request: Request) -> None:
    game = await request.game()
    request.reply(Screen(deck_summary(request.say, game.view())))


async def show_players(request: Request) -> None:
    game = await request.game()
    roster, view = request.roster(game), game.view()
    playing = request.say(
        "At the table: {players}. {host} is the host.",
        players=roster.names(view.players),
        host=roster.name(view.host),
    )
    request.answer(lines(playing, queue_line(roster, view, most=len(view.queue))))


async def show_time(request: Request) -> None:
    game, say = await request.game(), request.say
    if game.phase is Phase.LOBBY:
        host = request.roster(game).name(game.view().host)
        request.answer(say("No clock is running. The game begins when {host} deals.", host=host))
        return
    now = request.service.clock.now()
    left = max(game.ends_at - now, SECOND) if game.ends_at else game.view().length
    request.answer(say("Time left: {time}.", time=say.duration(left)), about="time")


async def rules(request: Request) -> None:
    say = request.say
    named = read_roles(request.incoming.text, say, most_keys=1)
    cards = list(dict.fromkeys(named))[:_MOST_ROLES_EXPLAINED]
    text = paragraphs(*(guide.role_rules(say, card) for card in cards)) or guide.rules(say)
    request.reply(Screen(text))


async def stats(request: Request) -> None:
    if not request.incoming.private:
        request.reply(await _group_page(request, "all"), "stats")
    elif scores := await request.service.scores.of_player(request.user):
        request.answer(player_stats(request.say, scores))
    else:
        raise Refused(request.say(DAMAGED))


async def turn_stats(request: Request) -> None:
    """A button with no page is on another message, such as a recap, which must stay."""
    if request.incoming.args:
        screen = await _group_page(request, one_of(request, PAGES))
        request.edit(screen)
    else:
        request.reply(await _group_page(request, "week"), "stats")


async def _group_page(request: Request, page: str) -> Screen:
    say, keeper, now = request.say, request.service.scores, request.service.clock.now()
    scores = await keeper.of_group(request.group)
    if scores is None:
        raise Refused(say(DAMAGED))
    if not scores.recent:
        return Screen(say(NO_GAMES))
    if page in SPANS:
        return leaderboard(say, page, scores.board(page, now))
    return last_games(say, scores, await keeper.records([each.game for each in scores.recent]), now)

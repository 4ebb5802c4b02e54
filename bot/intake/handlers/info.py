"""Commands that only tell something."""

from bot.intake.handlers.chats import greet
from bot.intake.handlers.replay import show_replay
from bot.intake.request import Refused, Request
from bot.intake.typed import read_roles
from bot.screens import guide
from bot.screens.markup import paragraphs
from bot.screens.screen import Screen
from bot.screens.stats import DAMAGED, NO_GAMES, PAGES, last_games, leaderboard, player_stats
from eventstore.scores.leaderboard import SPANS

_MOST_ROLES_EXPLAINED = 5


async def start(request: Request) -> None:
    bot, (purpose, _, game_id) = request.deps.bot, request.incoming.text.partition("_")
    if not request.incoming.private:
        # The link that adds the bot also sends this command, with a purpose.
        greet(request, is_admin=False, unless_just_greeted=bool(purpose))
    elif purpose == "replay":
        await show_replay(request, game_id)
    elif purpose == "notify":
        request.answer(request.say("I will tell you when the next game opens."))
    else:
        request.reply(guide.private_welcome(request.say, bot.username))


async def help_(request: Request) -> None:
    request.reply(Screen(guide.help_text(request.say, private=request.incoming.private)))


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
        screen = await _group_page(request, request.one_of(PAGES))
        request.deps.replies.edit(request.here, request.incoming.message or 0, screen)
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

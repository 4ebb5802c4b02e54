"""Commands that only tell something."""

from bot.intake.handlers.chats import greet
from bot.intake.handlers.replay import show_replay
from bot.intake.request import Request
from bot.intake.typed import read_roles
from bot.screens import guide
from bot.screens.markup import paragraphs
from bot.screens.screen import Screen
from bot.screens.stats import group_stats, player_stats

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
    scores = request.service.scores
    if request.incoming.private:
        request.answer(player_stats(request.say, await scores.of_player(request.user)))
    else:
        request.answer(group_stats(request.say, await scores.of_group(request.group)))

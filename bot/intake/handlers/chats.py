"""The bot's standing with a chat or a person: added, removed, moved, notified, forgotten."""

import asyncio
import logging

from telegram import ChatMember

from bot.delivery.traffic import is_supergroup
from bot.intake.acting import take
from bot.intake.handlers.arguments import number
from bot.intake.labels import LONGEST_NAME
from bot.intake.request import Refused, Request
from bot.screens import guide
from bot.screens.markup import isolated, visible
from bot.screens.screen import Button, Screen, button
from bot.table import actions as act
from eventstore.service.erasure import StillPlaying

_UPGRADE_SECONDS = 3

log = logging.getLogger(__name__)


async def added(request: Request) -> None:
    if request.incoming.private:
        return
    supergroup = is_supergroup(request.incoming.chat)
    if supergroup:
        # An upgrade also says that the bot has joined, and its own notices may come later.
        request.defer(outlasts_crash=False)
        await asyncio.sleep(_UPGRADE_SECONDS)
        if request.service.groups.is_new_home(request.incoming.chat):
            return
    greet(
        request,
        is_admin=ChatMember.ADMINISTRATOR in request.incoming.args,
        unless_just_greeted=supergroup,
    )


def greet(request: Request, *, is_admin: bool, unless_just_greeted: bool) -> None:
    bot, greeted = request.deps.bot, request.deps.just_greeted
    if not (unless_just_greeted and request.group in greeted):
        greeted[request.group] = None
        hears = bool(bot.can_read_all_group_messages) or is_admin
        request.reply(guide.welcome(request.say, bot.username, hears_everything=hears), "welcome")


async def removed(request: Request) -> None:
    if request.incoming.private:
        await request.service.people.set(request.incoming.chat, reachable=False)
    # An upgrade also ends the bot's membership of the old chat, but the group lives on.
    if await request.service.groups.chat_of(request.group) == request.incoming.chat:
        for game in request.games.in_group(request.group):
            log.warning("game %s is stopped: the bot was removed from its chat", game.id)
            await request.service.progress.abandon(game.id)


async def moved(request: Request) -> None:
    await request.deps.presenter.follow(*map(int, request.incoming.args))


async def member_left(request: Request) -> None:
    if request.incoming.about:
        await request.service.lobbies.left_group(request.group, request.incoming.about)


async def notify(request: Request) -> None:
    say, user, service = request.say, request.user, request.service
    if request.incoming.text.lower() == "off":
        await service.groups.stop_watching(request.group, user)
        request.answer(say("All right, I will not tell you."))
        return
    if request.incoming.text.lower() not in ("", "on"):
        raise Refused(say("Send /notify to hear of the next game, or /notify off to cancel."))

    person = await service.erasure.remember(user, request.group)
    await service.groups.watch(request.group, user, request.incoming.title)
    game = request.game_here()
    view = game and game.view()
    if game and view and len(view.people) == view.rules.max_players and not game.seats(user):
        # A full table's seats go to its queue, so a call alone would be to no seat.
        await take(request, game, act.Join())
    if person.reachable:
        request.answer(say("I will tell you in private when the next game opens. Or: /notify off"))
    else:
        link = Button(
            say("Open a private chat"), url=guide.private_link(request.deps.bot.username, "notify")
        )
        text = say("I will tell you when the next game opens. First let me write to you:")
        request.reply(Screen(text, ((link,),)))


async def offer_to_forget(request: Request) -> None:
    say, user = request.say, request.user
    if request.incoming.text:
        raise Refused(say("I can only erase whoever asks. To be erased, send /forgetme alone."))
    question = say(
        "{name}, shall I erase your name, your id and all your scores? It cannot be undone. "
        "To keep them, do nothing.",
        name=isolated(visible(request.incoming.name, LONGEST_NAME) or say("Player")),
    )
    erase = button("🗑 " + say("Yes, erase me"), "forget", "", user, style="danger")
    request.reply(Screen(question, ((erase,),)), ("forget", user))


async def forget(request: Request) -> None:
    user = request.user
    if number(request) != user:
        raise Refused(request.say("That button is for somebody else. Yours comes with /forgetme."))
    request.defer()
    try:
        await request.service.erasure.erase(user)
    except StillPlaying:
        raise Refused(
            request.say("You are in a game. Send /forgetme again when it ends.")
        ) from None
    done = request.say("Done. I have erased your name, your id and your scores.")
    request.answer(done)
    request.edit(Screen(done))

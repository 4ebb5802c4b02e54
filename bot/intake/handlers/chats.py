"""The bot's standing with a chat or a person: added, removed, moved, notified, forgotten."""

from telegram import ChatMember

from bot.intake.request import Refused, Request
from bot.screens import guide
from bot.screens.screen import Button, Screen
from engine.game import commands as cmd
from engine.game.state import Phase
from eventstore.log.projector import Game
from eventstore.log.records import Group


async def added(request: Request) -> None:
    if not request.incoming.private:
        greet(
            request, is_admin=request.arg() == ChatMember.ADMINISTRATOR, unless_just_greeted=False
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
    elif await request.service.chat_of(request.group) == request.incoming.chat:
        for game in request.games.in_group(request.group):
            await request.games.publish(
                game.record.id, lambda _: cmd.Abandon(at=request.service.clock.now())
            )


async def moved(request: Request) -> None:
    await request.deps.presenter.follow(*map(int, request.incoming.args))


async def notify(request: Request) -> None:
    say, user, service = request.say, request.user, request.service
    if request.incoming.text.lower() == "off":
        await service.stop_watching(request.group, user)
        request.answer(say("All right, I will not tell you."))
        return
    if request.incoming.text.lower() not in ("", "on"):
        raise Refused(say("Send /notify to hear of the next game, or /notify off to cancel."))

    def watched(group: Group) -> Group:
        watchers = group.watchers | {user: request.service.clock.now()}
        return group.model_copy(update={"watchers": watchers, "title": request.incoming.title})

    person = await request.remember_sender()
    await service.groups.update(request.group, watched)
    if person.reachable:
        request.answer(say("I will tell you in private when the next game opens. Or: /notify off"))
    else:
        link = Button(
            say("Open a private chat"), url=guide.private_link(request.deps.bot.username, "notify")
        )
        text = say("I will tell you when the next game opens. First let me write to you:")
        request.reply(Screen(text, ((link,),)))


async def forget(request: Request) -> None:
    user = request.user

    def leave(game: Game) -> cmd.Leave:
        alias = game.record.alias_of(user)
        return cmd.Leave(at=request.service.clock.now(), player=alias, target=alias)

    request.defer()
    async with request.service.copying_people:
        games = request.games.seating(user)
        if any(game.state.phase is not Phase.LOBBY for game in games):
            raise Refused(request.say("You are in a game. Send /forgetme again when it ends."))
        request.service.erasing.add(user)
    try:
        for game in games:
            await request.games.publish(game.record.id, leave)
        await request.service.erase(user)
    finally:
        request.service.erasing.discard(user)
    request.answer(request.say("Done. I have erased your name, your id and your scores."))

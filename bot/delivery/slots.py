"""Which messages should exist for a game."""

from bot.delivery.drafts import Drafts
from bot.delivery.sent import Sent
from bot.delivery.wanted import MAIN, MENU, Wanted
from bot.locales import words
from bot.replay import result
from bot.replay.model import replay_of
from bot.screens.alone import alone_screen, ending_alone
from bot.screens.lobby import hosting
from bot.screens.lobby.editor import EDITOR_PAGES, editor
from bot.screens.lobby.table import lobby
from bot.screens.markup import isolated
from bot.screens.play.heading import TimeLeft
from bot.screens.play.panel import panel
from bot.screens.play.table import table_screen
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from bot.screens.talk import with_last_words
from engine.game.phase import Phase
from engine.game.view import View
from engine.places import Player
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service


def time_left(service: Service, game: GameHandle) -> TimeLeft:
    """A clock that has not started will start when the message is up, which is about now."""
    now, time_of_day = service.clock.now(), service.clock.time_of_day
    return TimeLeft(time_of_day(now), time_of_day(game.ends_at or now + game.view().length))


async def wanted_slots(
    service: Service, game: GameHandle, sent: Sent, drafts: Drafts, username: str
) -> dict[str, Wanted]:
    record, public = game.record, game.view()
    group = await service.groups.get(record.group)
    chat, roster = group.moved_to or record.group, Roster(words(group.language), record)
    if public.stop_cause == "unreachable" or (record.private and not game.dealt):
        return {}
    if record.private:
        return {MAIN: await _alone(service, roster, game, sent, drafts, username)}
    asides = _asides(chat, roster, public, sent.editor_page)
    if public.phase is Phase.LOBBY:
        return {MAIN: Wanted(chat, public.period, lobby(roster, public))} | asides

    users = {player: user for player in public.players if (user := record.members[player].user)}
    private_chats = await _reachable(service, users) if game.dealt else {}
    if public.phase.ended:
        screen = await _ending(service, roster, game)
        in_private = result.in_private(screen, isolated(group.title))
        return {MAIN: Wanted(chat, public.period, screen)} | {
            player: Wanted(user, public.period, in_private)
            for player, user in private_chats.items()
        }

    time = time_left(service, game)
    screen = table_screen(roster, public, time, offers_panel=sent.without_panel != public.period)
    screen = with_last_words(screen, roster, public, sent.statements)
    edition = f"{public.period}.{public.reminded}"
    slots = {MAIN: Wanted(chat, edition, screen, time)}
    for player, user in private_chats.items():
        shown = sent.shown.get(player) == public.period
        seen, picks = game.view(player) if shown else public, drafts.picks(game.id, player)
        remark = drafts.remark(game.id, player)
        screen = panel(
            roster, seen, isolated(group.title), shown=shown, time=time, picks=picks, remark=remark
        )
        slots[player] = Wanted(user, public.period, screen, time)
    return slots | asides


def _asides(chat: int, roster: Roster, view: View, page: str | None) -> dict[str, Wanted]:
    """The open menu and the calls to absent players, which are deleted when they are done with."""
    slots = {
        f"call:{player}": Wanted(chat, view.period, hosting.call(roster, player))
        for player in view.called
    }
    if view.phase is Phase.LOBBY and page:
        draw = editor if page in EDITOR_PAGES else hosting.lobby_menu
        slots[MENU] = Wanted(chat, f"{view.period}.{page}", draw(roster, view, page))
    elif page == view.period:
        slots[MENU] = Wanted(chat, view.period, hosting.menu_in_play(roster, view))
    return slots


async def _alone(
    service: Service, roster: Roster, game: GameHandle, sent: Sent, drafts: Drafts, username: str
) -> Wanted:
    user = game.record.group
    player = game.record.alias_of(user)
    view = game.view(player)
    if game.phase.ended:
        ending = await _ending(service, roster, game)
        return Wanted(user, view.period, ending_alone(roster, view, ending, username))
    time, draft = time_left(service, game), (game.id, player)
    screen = alone_screen(roster, view, time, drafts.picks(*draft), drafts.remark(*draft))
    screen = with_last_words(screen, roster, view, sent.statements)
    return Wanted(user, f"{view.period}.{view.reminded}", screen, time)


async def _reachable(service: Service, users: dict[Player, int]) -> dict[Player, int]:
    people = await service.people.get_many(list(users.values()))
    return {player: user for player, user in users.items() if people[user].reachable}


async def _ending(service: Service, roster: Roster, game: GameHandle) -> Screen:
    scores = await service.progress.scores_after(game.id)
    replay = replay_of(roster.unbroken(), game)
    if cause := game.view().stop_cause:
        return result.stopped(roster, cause, replay, game.view().stopped_by)
    return result.result(roster, replay, scores)

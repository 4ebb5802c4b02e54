"""Which messages should exist for a game, and the record of those that do."""

from hashlib import blake2s
from typing import NamedTuple

from pydantic import BaseModel, Field

from bot.locales import words
from bot.replay import result
from bot.replay.model import replay_of
from bot.screens import lobby
from bot.screens.markup import isolated
from bot.screens.play.panel import panel
from bot.screens.play.table import table_screen
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from engine.game.phase import Phase
from engine.places import Player
from eventstore.service.handle import GameHandle
from eventstore.service.service import Service

MAIN = "main"
EDITOR = "editor"
"""Any other slot is a player's private panel, and is named by their alias."""


class Wanted(NamedTuple):
    chat: int
    edition: str
    """A new edition is a new message. Within one, the message is edited."""
    screen: Screen

    @property
    def digest(self) -> str:
        return blake2s(repr(self.screen).encode(), digest_size=8).hexdigest()


class Posted(BaseModel):
    chat: int | None
    """None for a panel, whose chat would be a person's id."""
    edition: str
    message: int
    digest: str
    buried: bool = False
    """Somebody asked for it again at the bottom of the chat."""


class Sent(BaseModel):
    slots: dict[str, Posted] = Field(default_factory=dict)
    editor_page: str | None = None
    shown: dict[Player, str] = Field(default_factory=dict)
    """The period in which each player last asked their panel to show their secrets."""
    elapsed: dict[str, int] = Field(default_factory=dict)
    """For an edition that was posted again: how much of its announced time had gone by."""


async def wanted_slots(service: Service, game: GameHandle, sent: Sent) -> dict[str, Wanted]:
    record, public = game.record, game.view()
    group = await service.groups.get(record.group)
    chat, roster = group.moved_to or record.group, Roster(words(group.language), record)
    if public.stop_cause == "unreachable":
        return {}
    if public.phase.ended:
        scores = await service.progress.scores_after(game.id)
        replay = replay_of(roster, game)
        if public.stop_cause:
            screen = result.stopped(roster, public.stop_cause, replay)
        else:
            screen = result.result(roster, replay, scores)
        return {MAIN: Wanted(chat, public.period, screen)}

    if public.phase is Phase.LOBBY:
        slots = {MAIN: Wanted(chat, public.period, lobby.lobby(roster, public))}
        if sent.editor_page:
            slots[EDITOR] = Wanted(
                chat, public.period, lobby.editor(roster, public, sent.editor_page)
            )
        return slots

    edition = f"{public.period}.{public.reminded}"
    timed = public._replace(time_left=public.time_left - sent.elapsed.get(edition, 0))
    slots = {MAIN: Wanted(chat, edition, table_screen(roster, timed))}
    users = {player: user for player in public.players if (user := record.members[player].user)}
    people = await service.people.get_many(list(users.values()))
    for player, user in users.items():
        if people[user].reachable:
            shown = sent.shown.get(player) == public.period
            seen = game.view(player) if shown else public
            screen = panel(roster, seen, isolated(group.title), shown=shown)
            slots[player] = Wanted(user, public.period, screen)
    return slots

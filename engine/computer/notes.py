"""What one player can tell from their own actions, before hearing anybody."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from engine.computer.tonight import is_guilty, tonight_of
from engine.game.belief import Knowledge, knowledge_of
from engine.game.claims import Story, details_of
from engine.game.view import Secrets
from engine.night.actions import (
    Answered,
    Gave,
    Met,
    NightAction,
    PassedOn,
    Pointed,
    Proclaimed,
    Revealed,
    SawPoint,
    only,
)
from engine.night.night import Night
from engine.places import Player
from engine.stories.telling import Lineup

_TOLD_TO_OTHERS = (Gave, Revealed, Proclaimed)


class Memory(NamedTuple):
    """All that a computer knows by day and the table does not."""

    player: Player
    card: str
    notes: tuple[NightAction, ...]
    key: str

    @classmethod
    def of(cls, secrets: Secrets) -> "Memory":
        return cls(
            secrets.player, secrets.card, _without_pointing(secrets.notes), secrets.key or ""
        )


def _without_pointing(notes: tuple[NightAction, ...]) -> tuple[NightAction, ...]:
    """Who pointed at whom says nothing of the cards, so no imagined night has it."""
    kept: list[NightAction] = []
    for note in notes:
        if isinstance(note, Pointed):
            if kept and isinstance(kept[-1], Answered):
                kept.pop()
        elif not isinstance(note, SawPoint):
            kept.append(note)
    return tuple(kept)


def notes_by_player(night: Night) -> defaultdict[Player, tuple[NightAction, ...]]:
    """What each player did, with the omens announced, their artifact and their card if face up."""
    notes: defaultdict[Player, tuple[NightAction, ...]] = defaultdict(tuple)
    for action in night.actions:
        if not isinstance(action, _TOLD_TO_OTHERS):
            notes[action.by] += (action,)
        elif isinstance(action, Proclaimed):
            for player in night.seats:
                notes[player] += (action,)
        else:
            for player in {action.by, action.place}:
                notes[player] += (action.as_known_to(player),)
    return notes


def company_of(notes: Iterable[NightAction]) -> set[Player]:
    """Those who were shown to a player at night."""
    return {player for meeting in only(Met, notes) for player in meeting.places}


def knowledge_tonight(
    lineup: Lineup, player: Player, card: str, notes: Iterable[NightAction]
) -> Knowledge:
    """As `knowledge_of`, with the roles on the sides that they have tonight."""
    if not lineup.omens:
        return knowledge_of(lineup.rules, player, card, notes)
    # Whoever passes a card on among their own kind gets another of that kind.
    notes = (note for note in notes if not isinstance(note, PassedOn))
    known, roles = knowledge_of(lineup.rules, player, card, notes), tonight_of(lineup).roles
    return known._replace(
        card=known.card and roles[known.card.id], role=known.role and roles[known.role.id]
    )


def has_cause_to_lie(
    lineup: Lineup, player: Player, card: str, notes: Iterable[NightAction]
) -> bool:
    return is_guilty(knowledge_tonight(lineup, player, card, notes).role)


def is_wanted(lineup: Lineup, memory: Memory) -> bool:
    """Whether a player of the village must hide their card from monsters whom they know of."""
    if not (wanted := tonight_of(lineup).wanted):
        return False
    role = knowledge_tonight(lineup, memory.player, memory.card, memory.notes).role
    if memory.card in wanted and not company_of(memory.notes):
        return False  # Its turn showed it that no player is such a monster.
    return role is not None and role.id in wanted


def story_of(player: Player, card: str, actions: Iterable[NightAction]) -> Story:
    """A player's night, told in full."""
    return Story.of(card, details_of(player, actions))


def whole_truth(memory: Memory) -> Story:
    return story_of(memory.player, memory.card, memory.notes)

"""Turns notes and claims into rough odds on the deal, which steer the walk in `deals.py`."""

from collections.abc import Iterator

from engine.computer.board import is_a
from engine.computer.deals import Factors, Hint
from engine.computer.habits import Habits
from engine.computer.notes import Memory
from engine.computer.testimony import Testimony
from engine.game.belief import knowledge_of
from engine.game.claims import OWN
from engine.night.actions import Met, NightAction, Revealed, SawWake, only
from engine.places import Deck
from engine.stories.telling import Lineup

# No hint rules a card out, or the walk could not cross from one explanation to another.
DOUBT_OF_NOTES = 0.002
DOUBT_OF_CLAIMS = 0.03
DOUBT_OF_WAKING = 0.1
"""Whoever woke as a role may have copied it."""
DOUBT_OF_FACE_UP = 0.2
"""A card may have been moved before it was turned up."""


def hints_from_notes(lineup: Lineup, memory: Memory, habits: Habits) -> Iterator[Hint]:
    deck = lineup.deck
    known = knowledge_of(lineup.rules, memory.player, memory.card, memory.notes)
    for place, face in known.glimpses:
        yield Hint(place, _sighting(deck, habits, memory.card, face, DOUBT_OF_NOTES))
    for note in only(Met, memory.notes):
        for player in lineup.players:
            shown = player in note.at
            yield Hint(player, _meeting(deck, habits, note.shown_as, shown, DOUBT_OF_NOTES))
    for woke in only(SawWake, memory.notes):
        odds = {c: 1 if is_a(lineup.rules, c, woke.role) else DOUBT_OF_WAKING for c in deck}
        yield from (Hint(player, odds) for player in woke.at)


def hints_from_announcements(deck: Deck, announcements: tuple[NightAction, ...]) -> Iterator[Hint]:
    for shown in only(Revealed, announcements):
        yield Hint(
            shown.place, {card: 1 if card == shown.face else DOUBT_OF_FACE_UP for card in deck}
        )


def hints_from_claim(lineup: Lineup, testimony: Testimony, habits: Habits) -> Iterator[Hint]:
    player, story, deck = testimony.player, testimony.story, lineup.deck
    yield Hint(player, {card: testimony.rough_likelihood(card) for card in deck})
    if story is None:
        return
    witness = (player, story.role)
    doubt = DOUBT_OF_CLAIMS
    if habits.lies_at_times(story.role):
        # Such a player may name their true role, and make up what they saw.
        doubt += habits.lies[story.role] / 3
    for detail in story.details:
        if detail.face and detail.at[0] != OWN:
            yield Hint(
                detail.at[0], _sighting(deck, habits, story.role, detail.face, doubt), witness
            )
        elif detail.kind == "meet":
            odds = _meeting(deck, habits, detail.what, bool(detail.at), DOUBT_OF_CLAIMS)
            for other in detail.at or lineup.players:
                if other != player:
                    yield Hint(other, odds, witness)


def _sighting(deck: Deck, habits: Habits, looker: str, face: str, doubt: float) -> Factors:
    moved = (1 - habits.sees_as_dealt.get(looker, 0)) / 3
    return {card: 1 if card == face else doubt + moved for card in deck}


def _meeting(deck: Deck, habits: Habits, meeting: str, shown: bool, doubt: float) -> Factors:
    rates = {card: habits.shown.get((meeting, card), 0.5) for card in deck}
    return {card: max(doubt, rate if shown else 1 - rate) for card, rate in rates.items()}

"""Turns notes and claims into rough odds on the deal."""

from collections.abc import Iterator

from engine.computer.deals import Hint, Odds
from engine.computer.habits import Habits
from engine.computer.notes import glimpses
from engine.computer.testimony import Testimony
from engine.game.view import Secrets, View
from engine.night.actions import Met, Revealed, only
from engine.night.steps import Step

# No hint rules a card out, or the walk could not cross from one explanation to another.
DOUBT_OF_NOTES = 0.002
DOUBT_OF_CLAIMS = 0.03


def hints_from_notes(view: View, secrets: Secrets, habits: Habits) -> Iterator[Hint]:
    for place, face in glimpses(secrets.player, secrets.notes):
        yield Hint(place, _sighting(view, habits, secrets.card, face, DOUBT_OF_NOTES))
    for note in secrets.notes:
        if isinstance(note, Met):
            for player in view.players:
                shown = player in note.at
                yield Hint(player, _meeting(view, habits, note.shown_as, shown, DOUBT_OF_NOTES))


def hints_from_announcements(view: View) -> Iterator[Hint]:
    for shown in only(Revealed, view.announcements):
        yield Hint(shown.place, {card: 1 if card == shown.face else 0.2 for card in view.deck})


def hints_from_claim(view: View, testimony: Testimony, habits: Habits) -> Iterator[Hint]:
    player, story = testimony.player, testimony.story
    yield Hint(player, {card: testimony.rough_likelihood(card) for card in view.deck})
    witness = (player, story.role)
    meeting = habits.meeting.get(story.role)
    if meeting and any(step.asks for step in view.rules.roles[story.role].having(Step)):
        return  # The story does not say which places were met and which were chosen.
    for place, face in zip(story.places, story.faces, strict=False):
        yield Hint(place, _sighting(view, habits, story.role, face, DOUBT_OF_CLAIMS), witness)
    if meeting and (story.places or testimony.complete):
        odds = _meeting(view, habits, meeting, bool(story.places), DOUBT_OF_CLAIMS)
        for other in story.places or view.players:
            if other != player:
                yield Hint(other, odds, witness)


def _sighting(view: View, habits: Habits, looker: str, face: str, doubt: float) -> Odds:
    moved = (1 - habits.sees_as_dealt.get(looker, 0)) / 3
    return {card: 1 if card == face else doubt + moved for card in view.deck}


def _meeting(view: View, habits: Habits, meeting: str, shown: bool, doubt: float) -> Odds:
    rates = {card: habits.shown.get((meeting, card), 0.5) for card in view.deck}
    return {card: max(doubt, rate if shown else 1 - rate) for card, rate in rates.items()}

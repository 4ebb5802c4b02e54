"""One sentence for each thing done in the night, and for each claim about it."""

from collections.abc import Iterable

from bot.screens.role_words import ARTIFACTS, MEETINGS
from bot.screens.roster import Roster, card_name, role_name
from engine.game.claims import Story
from engine.night.actions import (
    UNKNOWN,
    Action,
    Answered,
    Became,
    Copied,
    Gave,
    Looked,
    Met,
    Moved,
    Revealed,
    Shielded,
    Tapped,
)


def sentences(roster: Roster, actions: Iterable[Action]) -> list[str]:
    return [text for action in actions if (text := _sentence(roster, action))]


def _sentence(roster: Roster, action: Action) -> str | None:
    """It has no subject, so that the same words serve a player's notes and the replay."""
    say = roster.say
    place = roster.name(action.at[0]) if action.at else ""
    match action:
        case Answered(how="passed"):
            # Translators: this and the next ones tell what a player of any gender did at night.
            return say("Passed.")
        case Answered(how="timed_out"):
            return say("Ran out of time.")
        case Answered(how="drawn"):
            return say("Chance chose: {places}.", places=roster.names(action.places))
        case Looked(face=face) if action.place == action.by:
            return say("Looked at own card: {role}.", role=role_name(say, face))
        case Looked(face=face):
            return say("Looked at {place}: {role}.", place=place, role=role_name(say, face))
        case Met(places=others):
            some, none = MEETINGS[action.shown_as]
            return say(some, players=roster.names(others)) if others else say(none)
        case Moved():
            return _move(roster, action)
        case Copied(role=role) | Became(role=role):
            return say("New role: {role}.", role=role_name(say, role))
        case Tapped(side="left") if action.by == UNKNOWN:
            return say("You were nudged from the left, the next seat.")
        case Tapped() if action.by == UNKNOWN:
            return say("You were nudged from the right, the seat before yours.")
        case Tapped():
            return say("Nudged {player}.", player=place)
        case Shielded():
            return say("A shield is on the card of {player}.", player=place)
        case Revealed(face=face):
            role = role_name(say, face)
            return say("The card of {player} is face up: {role}.", player=place, role=role)
        case Gave() if action.artifact == UNKNOWN:
            return say("{player} got an artifact.", player=place)
        case Gave():
            artifact = say(ARTIFACTS[action.artifact])
            return say("{player} got {artifact}.", player=place, artifact=artifact)
    return None


def _move(roster: Roster, move: Moved) -> str:
    say = roster.say
    if move.direction == "left":
        return say("Moved the others' cards one seat left.")
    if move.direction == "right":
        return say("Moved the others' cards one seat right.")
    if move.by in move.places:
        [other] = (place for place in move.places if place != move.by)
        return say("Swapped cards with {place}.", place=roster.name(other))
    first, second = map(roster.name, move.places)
    return say("Swapped the cards of {first} and {second}.", first=first, second=second)


def claim_text(roster: Roster, story: Story) -> str:
    places = [roster.name(place) for place in story.places]
    faces = [role_name(roster.say, face) for face in story.faces]
    if len(places) == len(faces):
        details = ", ".join(map("{}: {}".format, places, faces))
    else:
        details = ": ".join(", ".join(names) for names in (places, faces) if names)
    return card_name(roster.say, story.role) + (f" ({details})" if details else "")

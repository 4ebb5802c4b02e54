"""One sentence for each thing done in the night, and for each claim about it."""

from collections.abc import Iterable

from bot.screens.role_words import ARTIFACTS, MEETINGS
from bot.screens.roster import Roster, card_name, role_name
from engine.game.claims import Story
from engine.night.actions import Action


def sentences(roster: Roster, actions: Iterable[Action]) -> list[str]:
    return [text for action in actions if (text := _sentence(roster, action))]


def _sentence(roster: Roster, action: Action) -> str | None:
    """Deeds are told without a subject, so the same words serve a player's notes and the replay."""
    say = roster.say
    place = roster.name(action.at[0]) if action.at else ""
    match action:
        case Action("answer", what="passed"):
            # Translators: this and the next ones tell what a player of any gender did at night.
            return say("Passed.")
        case Action("answer", what="timed_out"):
            return say("Ran out of time.")
        case Action("answer", what="drawn"):
            return say("Chance chose: {places}.", places=roster.names(action.at))
        case Action("look", by, at, face) if at == (by,):
            return say("Looked at own card: {role}.", role=role_name(say, face))
        case Action("look", what=face):
            return say("Looked at {place}: {role}.", place=place, role=role_name(say, face))
        case Action("meet", at=others, what=shown_as):
            some, none = MEETINGS[shown_as]
            return say(some, players=roster.names(others)) if others else say(none)
        case Action("move"):
            return _move(roster, action)
        case Action("copy" | "become", what=role):
            return say("New role: {role}.", role=role_name(say, role))
        case Action("tap", by="", what="left"):
            return say("You were nudged from the left, the next seat.")
        case Action("tap", by=""):
            return say("You were nudged from the right, the seat before yours.")
        case Action("tap"):
            return say("Nudged {player}.", player=place)
        case Action("shield"):
            return say("A shield is on the card of {player}.", player=place)
        case Action("reveal", what=face):
            role = role_name(say, face)
            return say("The card of {player} is face up: {role}.", player=place, role=role)
        case Action("gift", what=""):
            return say("{player} got an artifact.", player=place)
        case Action("gift", what=artifact):
            artifact = say(ARTIFACTS[artifact])
            return say("{player} got {artifact}.", player=place, artifact=artifact)
    return None


def _move(roster: Roster, action: Action) -> str:
    say = roster.say
    if action.what == "left":
        return say("Moved the others' cards one seat left.")
    if action.what == "right":
        return say("Moved the others' cards one seat right.")
    first, second = map(roster.name, action.at)
    if action.by in action.at:
        return say(
            "Swapped cards with {place}.", place=second if action.at[0] == action.by else first
        )
    return say("Swapped the cards of {first} and {second}.", first=first, second=second)


def claim_text(roster: Roster, story: Story) -> str:
    places = [roster.name(place) for place in story.places]
    faces = [role_name(roster.say, face) for face in story.faces]
    if len(places) == len(faces):
        details = ", ".join(map("{}: {}".format, places, faces))
    else:
        details = ": ".join(", ".join(names) for names in (places, faces) if names)
    return card_name(roster.say, story.role) + (f" ({details})" if details else "")

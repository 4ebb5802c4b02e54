"""One sentence for each thing done in the night, and for each claim about it."""

from collections.abc import Iterable

from bot.screens.cast import Cast, card_name, role_name
from bot.screens.role_words import ARTIFACTS, MEETINGS
from engine.claims import Story
from engine.deeds import Deed


def sentences(cast: Cast, deeds: Iterable[Deed]) -> list[str]:
    return [text for deed in deeds if (text := _sentence(cast, deed))]


def _sentence(cast: Cast, deed: Deed) -> str | None:
    """Deeds are told without a subject, so the same words serve a player's notes and the replay."""
    say = cast.say
    place = cast.name(deed.at[0]) if deed.at else ""
    match deed:
        case Deed("answer", what="passed"):
            # Translators: this and the next ones tell what a player of any gender did at night.
            return say("Passed.")
        case Deed("answer", what="timed_out"):
            return say("Ran out of time.")
        case Deed("answer", what="drawn"):
            return say("Chance chose: {places}.", places=cast.names(deed.at))
        case Deed("look", by, at, face) if at == (by,):
            return say("Looked at own card: {role}.", role=role_name(say, face))
        case Deed("look", what=face):
            return say("Looked at {place}: {role}.", place=place, role=role_name(say, face))
        case Deed("meet", at=others, what=shown_as):
            some, none = MEETINGS[shown_as]
            return say(some, players=cast.names(others)) if others else say(none)
        case Deed("move"):
            return _move(cast, deed)
        case Deed("copy" | "become", what=role):
            return say("New role: {role}.", role=role_name(say, role))
        case Deed("tap", by="", what="left"):
            return say("You were nudged from the left, the next seat.")
        case Deed("tap", by=""):
            return say("You were nudged from the right, the seat before yours.")
        case Deed("tap"):
            return say("Nudged {player}.", player=place)
        case Deed("shield"):
            return say("A shield is on the card of {player}.", player=place)
        case Deed("reveal", what=face):
            role = role_name(say, face)
            return say("The card of {player} is face up: {role}.", player=place, role=role)
        case Deed("gift", what=""):
            return say("{player} got an artifact.", player=place)
        case Deed("gift", what=artifact):
            artifact = say(ARTIFACTS[artifact])
            return say("{player} got {artifact}.", player=place, artifact=artifact)
    return None


def _move(cast: Cast, deed: Deed) -> str:
    say = cast.say
    if deed.what == "left":
        return say("Moved the others' cards one seat left.")
    if deed.what == "right":
        return say("Moved the others' cards one seat right.")
    first, second = map(cast.name, deed.at)
    if deed.by in deed.at:
        return say("Swapped cards with {place}.", place=second if deed.at[0] == deed.by else first)
    return say("Swapped the cards of {first} and {second}.", first=first, second=second)


def claim_text(cast: Cast, story: Story) -> str:
    places = [cast.name(place) for place in story.places]
    faces = [role_name(cast.say, face) for face in story.faces]
    if len(places) == len(faces):
        details = ", ".join(map("{}: {}".format, places, faces))
    else:
        details = ": ".join(", ".join(names) for names in (places, faces) if names)
    return card_name(cast.say, story.role) + (f" ({details})" if details else "")

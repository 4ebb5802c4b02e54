"""A claim in words."""

from bot.screens.roster import Roster, card_name, role_name
from engine.game.claims import Story


def claim_text(roster: Roster, story: Story) -> str:
    places = [roster.name(place) for place in story.places]
    faces = [role_name(roster.say, face) for face in story.faces]
    if len(places) == len(faces):
        details = ", ".join(map("{}: {}".format, places, faces))
    else:
        details = ": ".join(", ".join(names) for names in (places, faces) if names)
    return card_name(roster.say, story.role) + (f" ({details})" if details else "")

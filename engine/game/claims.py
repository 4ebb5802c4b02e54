"""What a player says of their night, and whether it is so."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from engine.night.actions import Action, Answered, Copied, Looked, Met, only
from engine.places import Places, Player
from engine.stored import Stored

MOST_DETAILS = 14


class Story(Stored):
    """A dealt role, with any of the places that it dealt with and the faces that it saw."""

    role: str
    places: Annotated[Places, Field(max_length=MOST_DETAILS)] = ()
    faces: Annotated[tuple[str, ...], Field(max_length=MOST_DETAILS)] = ()


def true_story(player: Player, card: str, actions: Iterable[Action]) -> Story:
    """Everything that a player could truthfully claim."""
    mine = [action for action in actions if action.by == player]
    places = (place for action in mine if isinstance(action, Answered | Met) for place in action.at)
    return Story(
        role=card,
        places=tuple(dict.fromkeys(places))[:MOST_DETAILS],
        faces=tuple(look.face for look in only(Looked, mine))[:MOST_DETAILS],
    )


def is_true(story: Story, player: Player, card: str, actions: Iterable[Action]) -> bool:
    """Leaving things out is no lie, and nor is naming the role that one copied."""
    roles = {card}
    places: set[str] = set()
    looks: list[tuple[str, str]] = []
    for action in actions:
        if action.by == player:
            places.update(action.at)
            if isinstance(action, Looked):
                looks.append((action.place, action.face))
            elif isinstance(action, Copied):
                roles.add(action.role)
    if story.role not in roles or not places.issuperset(story.places):
        return False
    looked_at = {place for place, _ in looks}
    named = [place for place in story.places if place in looked_at]
    if len(named) == len(story.faces):
        return all(pair in looks for pair in zip(named, story.faces, strict=True))
    return {face for _, face in looks}.issuperset(story.faces)

"""Whether the clauses that a story leaves out are harmless, or a reason to ask."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.intake.reader.clauses import Clause, Doubt
from bot.intake.reader.tags import Tag, kinds_of
from engine.game.claims import Story
from engine.stories.fitting import Fit


class Why(Enum):
    """Why the reader asks."""

    NO_ROLE = auto()
    NEGATED = auto()
    UNSURE = auto()
    """It is supposed, reported, hedged, asked or taken back."""
    ACCUSATION = auto()
    """It is about somebody else."""
    AMBIGUOUS = auto()
    DOES_NOT_FIT = auto()
    """The role could not have done or seen that, or some of the words are not known."""


WHY = {
    Doubt.NEGATED: Why.NEGATED,
    Doubt.UNSURE: Why.UNSURE,
    Doubt.OTHERS: Why.ACCUSATION,
    Doubt.UNKNOWN_WORDS: Why.DOES_NOT_FIT,
}


def undermines(clause: Clause, found: Fit, earlier: Sequence[Clause]) -> bool:
    if not clause.doubt:
        unknown = clause.has(Tag.UNKNOWN) and clause.own_role is None
        return found.room and (unknown or clause.is_about_a_role())
    if not clause.tags & ~(Tag.DOUBT | Tag.I | Tag.BE | Tag.PAST | Tag.AND | Tag.A):
        # A bare "no" before the story answers somebody else.
        told = any(each.has(Tag.NAME) for each in earlier)
        return clause.has(Tag.MAYBE) or (told and clause.has(Tag.NOT | Tag.SAID))
    if clause.own_role is not None:
        return _unsays_role(clause, clause.tokens[clause.own_role].value, found)
    about_others = clause.has(Tag.PLACE | Tag.HE | Tag.ASK | Tag.OTHER | Tag.SAID)
    if clause.doubt is Doubt.UNSURE and clause.has(Tag.ROLE) and not about_others:
        return not clause.has(Tag.VERB | Tag.MEET)  # "or the Robber"
    return _denies(clause, found.story) or (found.room and _may_add(clause, found.story))


def _unsays_role(clause: Clause, role: str, found: Fit) -> bool:
    taken = [detail.face for detail in found.story.details if detail.kind == "take"]
    if clause.doubt is Doubt.NEGATED:
        return role in (found.story.role, *taken)
    # A Drunk may guess what he is now, and anybody may say what others call them.
    return not (clause.has(Tag.SAID | Tag.OTHER) or (taken and not found.room))


def _denies(clause: Clause, story: Story) -> bool:
    players, roles = clause.values(Tag.PLAYER), clause.values(Tag.ROLE)
    elsewhere = clause.has(Tag.CENTER | Tag.NUMBERED) or (
        players and not {*players} & {*story.places}
    )
    if clause.doubt is not Doubt.NEGATED or elsewhere:
        return False
    action = kinds_of(clause.tags, loose=False) & {detail.kind for detail in story.details}
    face = {*roles} & {*story.faces}
    if players:
        return bool(action or face)
    return bool((action and not roles and not story.faces) or (face and clause.has(Tag.HE)))


def _may_add(clause: Clause, story: Story) -> bool:
    """Whether it may be the part of the story that is missing."""
    rival = clause.values(Tag.ROLE) == [story.role] and not clause.has(Tag.I | Tag.VERB | Tag.MEET)
    if rival:
        return False
    if clause.doubt is Doubt.UNKNOWN_WORDS:
        return clause.has(Tag.NAME | Tag.HE | Tag.VERB | Tag.NOW | Tag.GOT | Tag.SAME)
    to_others = clause.has(Tag.ASK | Tag.OTHER) and not clause.has(Tag.I | Tag.VERB)
    return clause.has(Tag.NAME) and not to_others

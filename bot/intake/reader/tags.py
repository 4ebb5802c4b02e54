"""What a word can mean to the reader. The vocabularies use these names in lower case."""

from collections.abc import Iterable, Mapping
from enum import Flag, auto
from typing import NamedTuple

from engine.game.claims import Kind
from engine.places import CENTER, Place


class Tag(Flag):
    FILLER = 0

    ROLE = auto()
    PLAYER = auto()
    UNKNOWN = auto()
    DIGIT = auto()
    COMMA = auto()
    COLON = auto()
    STOP = auto()
    QUESTION_MARK = auto()

    I = auto()  # noqa: E741 - the speaker as the subject, or a verb in the first person
    ME = auto()  # the speaker or their card as an object
    HERE = auto()
    AS = auto()
    HE = auto()
    OTHER = auto()  # somebody else acts or is spoken to
    OBJECT = auto()  # the name beside it is not the subject
    BE = auto()
    PAST = auto()
    GOT = auto()
    NOW = auto()
    STILL = auto()
    SAME = auto()  # "my card did not change"
    A = auto()
    THE = auto()
    AT = auto()  # a preposition, which matters only between "I am" and a role
    AND = auto()
    WITH = auto()
    THEN = auto()
    BUT = auto()

    LOOK = auto()
    SWAP = auto()
    TAKE = auto()
    ROB = auto()
    GIVE = auto()
    COPY = auto()
    SHIFT = auto()
    SHIELD = auto()
    TAP = auto()
    REVEAL = auto()
    GIFT = auto()
    MARK = auto()  # turns a verb from cards to marks
    MARK_NAME = auto()  # only in a game with marks
    MEET = auto()  # hints at company: "partner", "the other", "too"
    PASS = auto()
    ALONE = auto()
    NOTHING = auto()

    CENTER = auto()
    MIDDLE = auto()  # the center, or its second card
    SIDE = auto()  # a center card, or a direction
    C1 = auto()
    C2 = auto()
    C3 = auto()
    C4 = auto()
    ONE = auto()
    TWO = auto()
    COUNT = auto()  # a number that is never a place
    BOTH = auto()
    CARD = auto()

    NOT = auto()
    MAYBE = auto()
    SAID = auto()  # the rest of the sentence is reported or supposed
    ASK = auto()
    RETRACT = auto()
    VOTE = auto()  # table talk about whoever is named next: "trust", "kill"
    JUDGE = auto()  # table talk about whoever was named last: "is lying"

    # Only the reader of remarks meets these.
    YOU = auto()
    BLAME = auto()
    TRUST = auto()
    INTEND = auto()

    VERB = LOOK | SWAP | TAKE | ROB | GIVE | COPY | SHIFT | SHIELD | TAP | REVEAL | GIFT | MARK
    NUMBERED = C1 | C2 | C3 | C4
    PLACE = PLAYER | NUMBERED | CENTER | MIDDLE
    NAME = ROLE | PLACE
    TENSE = BE | PAST | GOT | NOW | STILL
    DOUBT = NOT | MAYBE | SAID | ASK
    BREAK = COMMA | COLON | STOP | QUESTION_MARK | THEN | BUT


NUMBERS = dict(zip((Tag.C1, Tag.C2, Tag.C3, Tag.C4), CENTER, strict=True))
DIRECTIONS: Mapping[Place, str] = {CENTER[0]: "left", CENTER[2]: "right"}

# The kinds of detail that a verb tells of, and those that it may tell of in loose talk.
_KINDS: Mapping[Tag, tuple[tuple[Kind, ...], tuple[Kind, ...]]] = {
    Tag.LOOK: (("look", "copy"), ("meet",)),
    Tag.SWAP: (("swap", "take"), ("shift",)),
    Tag.TAKE: (("take",), ("copy", "look", "swap")),
    Tag.ROB: (("take",), ("swap_marks",)),
    Tag.GIVE: (("swap",), ("gift", "shield", "shift", "mark")),
    Tag.COPY: (("copy",), ()),
    Tag.SHIFT: (("shift",), ("swap",)),
    Tag.SHIELD: (("shield",), ()),
    Tag.TAP: (("tap",), ()),
    Tag.REVEAL: (("look",), ()),
    Tag.GIFT: (("gift",), ()),
}


def kinds_of(tags: Tag, *, loose: bool) -> frozenset[Kind]:
    if tags & Tag.MARK:
        return frozenset({"see_mark"} if tags & Tag.LOOK else {"mark", "swap_marks"})
    return frozenset(
        kind
        for verb, (strict, more) in _KINDS.items()
        if verb & tags
        for kind in strict + more * loose
    )


class Token(NamedTuple):
    tags: Tag
    value: str = ""
    """The role's or the mark's id, or the player's alias."""
    inflected: bool = False

    def has(self, tags: Tag) -> bool:
        """Any of them."""
        return bool(self.tags & tags)


EDGE = Token(Tag.STOP)
"""What stands before the first token, and after the last."""


def tags_of(tokens: Iterable[Token]) -> Tag:
    tags = Tag.FILLER
    for token in tokens:
        tags |= token.tags
    return tags


def first(tokens: Iterable[Token], skipping: Tag = Tag.FILLER) -> Token:
    """The first token that means more than an article or what is to be skipped."""
    ignored = skipping | Tag.A | Tag.THE
    return next((token for token in tokens if token.tags & ~ignored), EDGE)

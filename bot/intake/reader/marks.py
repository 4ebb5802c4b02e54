"""Takes what is said of named marks out of a text, and puts it back into the story."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.intake.reader.doubts import Why
from bot.intake.reader.tags import Tag, Token, first, tags_of
from engine.game.claims import OWN, SOMEONE, Detail, Story
from engine.places import Player
from engine.stories.fitting import is_tellable
from engine.stories.telling import Lineup, with_mark

_SPEAKER = Tag.I | Tag.ME
_UNDERSTOOD = (
    _SPEAKER | Tag.TENSE | Tag.MARK | Tag.MARK_NAME | Tag.PLAYER | Tag.HE | Tag.LOOK | Tag.GIVE
    | Tag.WITH | Tag.AND | Tag.AT | Tag.A | Tag.THE | Tag.OBJECT | Tag.BOTH | Tag.COMMA
)  # fmt: skip


class Marks(NamedTuple):
    rest: list[Token]
    """The other words."""
    told: list[Detail]
    """A mark that was seen on SOMEONE belongs to a look that the other words tell of."""
    why: Why | None


def take_marks(tokens: Sequence[Token], lineup: Lineup, speaker: Player) -> Marks:
    rest, why = [_as_a_mark(tokens, at, lineup) for at in range(len(tokens))], None
    told: list[Detail] = []
    while (at := next((i for i, t in enumerate(rest) if t.has(Tag.MARK_NAME)), -1)) >= 0:
        start, stop = _start(rest, at), _stop(rest, at)
        before, phrase = rest[:start], rest[start:stop]
        if not tags_of(phrase) & (Tag.MARK | Tag.TENSE | Tag.LOOK):
            rest[at] = Token(Tag.UNKNOWN)  # "I fear the wolf"
            continue
        why = why or _doubt(before, phrase, rest[stop:])
        told += _details(before, phrase, rest[at].value, lineup, speaker)
        start -= first(before[-1:]).has(Tag.AND)
        rest[start:stop] = [Token(Tag.COMMA)]
    return Marks(rest, told, why)


def with_marks(lineup: Lineup, story: Story, told: Sequence[Detail]) -> Story | None:
    """None if the role could not tell of them, or they are at odds."""
    for detail in told:
        blanks = [
            each
            for each in story.details
            if each.kind == detail.kind and not each.what and detail.at in (each.at, (SOMEONE,))
        ]
        kept = [each for each in story.details if each not in blanks]
        looked = Detail("see_mark", (OWN,), detail.what)
        traded = any(each.kind == "swap_marks" and OWN in each.at for each in story.details)
        if blanks:
            story = Story.of(story.role, (*kept, blanks[0]._replace(what=detail.what)))
        elif detail.kind != "own_mark" and detail.at != (SOMEONE,):
            story = Story.of(story.role, dict.fromkeys((*kept, detail)))
        elif traded and is_tellable(lineup, Story.of(story.role, [looked])):
            story = Story.of(story.role, dict.fromkeys((*kept, looked)))
        elif detail.kind == "own_mark":
            story = with_mark(lineup, story, detail)
        else:
            return None
    own = {detail.what for detail in told if detail.kind == "own_mark"}
    seen = [detail for detail in story.details if detail.kind == "see_mark"]
    return story if len(own) <= 1 and len(seen) <= 1 and is_tellable(lineup, story) else None


def _as_a_mark(tokens: Sequence[Token], at: int, lineup: Lineup) -> Token:
    """Some marks are named after a role, as in "my mark is vampire"."""
    token, before = tokens[at], tokens[:at][::-1]
    named = token.has(Tag.ROLE) and token.value in lineup.marks
    linked = first(before).has(Tag.BE | Tag.COLON) and not first(before).has(Tag.I)
    if named and linked and first(before, Tag.TENSE | Tag.COLON).has(Tag.MARK):
        return Token(Tag.MARK_NAME, token.value)
    return token


def _start(tokens: Sequence[Token], at: int) -> int:
    while at and not tokens[at - 1].has((Tag.BREAK & ~Tag.COLON) | Tag.ROLE):
        # "Ben and I" is one subject, where it opens a clause or follows a verb of giving.
        pair = at > 1 and tokens[at - 2].has(Tag.PLAYER | _SPEAKER)
        opens = pair and first(tokens[: at - 2][::-1]).has(Tag.BREAK | Tag.AND | Tag.GIVE)
        if tokens[at - 1].has(Tag.AND) and not opens:
            break
        at -= 1
    return at


def _stop(tokens: Sequence[Token], at: int) -> int:
    for stop in range(at + 1, len(tokens)):
        token, following = tokens[stop], first(tokens[stop + 1 :])
        if token.has(Tag.COMMA) and following.has(Tag.WITH):
            continue
        if token.has(Tag.BREAK | Tag.ROLE | Tag.MARK_NAME) or token.tags == Tag.AND:
            return stop
        if token.has(Tag.I) and following.has(Tag.ROLE | Tag.VERB | Tag.PLACE):
            return stop
    return len(tokens)


def _doubt(before: Sequence[Token], phrase: Sequence[Token], after: Sequence[Token]) -> Why | None:
    tags, all_tags = tags_of(phrase), tags_of((*before, *phrase, *after))
    unsure = tags & (Tag.MAYBE | Tag.ASK) or tags_of(before) & (Tag.SAID | Tag.MAYBE)
    if unsure or all_tags & Tag.RETRACT or first(after).has(Tag.QUESTION_MARK | Tag.MAYBE):
        return Why.UNSURE
    if tags & (Tag.NOT | Tag.NOTHING):
        return Why.NEGATED
    # "The Seer was bitten."
    if before and before[-1].has(Tag.ROLE) and not tags & _SPEAKER and not _is_mine(before):
        return Why.ACCUSATION
    return Why.DOES_NOT_FIT if tags & ~_UNDERSTOOD else None


def _is_mine(before: Sequence[Token]) -> bool:
    """Whether a phrase with no subject goes on about the speaker."""
    return not tags_of(before) & (Tag.PLAYER | Tag.HE | Tag.OTHER) and (
        bool(tags_of(before) & Tag.I) or not tags_of(before) & (Tag.THE | Tag.A)
    )


def _details(
    before: Sequence[Token], phrase: Sequence[Token], mark: str, lineup: Lineup, speaker: Player
) -> list[Detail]:
    tags = tags_of(phrase)
    others = tuple(t.value for t in phrase if t.has(Tag.PLAYER) and t.value != speaker)
    if tags & Tag.GIVE and others:
        return [Detail("mark", (other,), mark) for other in others]
    opens_with_another = first(phrase).has(Tag.PLAYER | Tag.HE)
    mine = tags & _SPEAKER or (_is_mine(before) and not opens_with_another)
    shared = others and lineup.rules.marks[mark].unites and not tags & Tag.LOOK
    if mine and not tags & Tag.HE and (shared or not (others or tags & Tag.LOOK)):
        return [Detail("own_mark", others, mark)]
    return [Detail("see_mark", (other,), mark) for other in others or (SOMEONE,)]

"""Cuts tokens into clauses, and finds which of them the speaker plainly asserts."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.intake.reader.tags import EDGE, Tag, Token, first, tags_of

_BEFORE_A_ROLE = (
    Tag.TENSE | Tag.ALONE | Tag.MEET | Tag.NOT | Tag.ONE | Tag.COUNT | Tag.CARD | Tag.AS
)
_SUBSTANCE = Tag.ROLE | Tag.PLACE | Tag.VERB | Tag.NOTHING | Tag.PASS | Tag.ALONE | Tag.SAME
_MOST_UNKNOWN_WORDS = 2


class Doubt(Enum):
    NEGATED = auto()
    UNSURE = auto()
    """Supposed, reported, hedged or asked."""
    OTHERS = auto()
    """It tells what somebody else did."""
    UNKNOWN_WORDS = auto()


class Clause(NamedTuple):
    tokens: tuple[Token, ...]
    tags: Tag
    own_role: int | None
    """Where the speaker says what they are."""
    doubt: Doubt | None

    def has(self, tags: Tag) -> bool:
        return bool(self.tags & tags)

    def values(self, tag: Tag) -> list[str]:
        return [token.value for token in self.tokens if token.has(tag)]

    def is_opinion(self) -> bool:
        """As in "Ben is a wolf"."""
        says_what = self.has(Tag.PLAYER) and self.has(Tag.ROLE)
        return says_what and self.own_role is None and not self.has(Tag.VERB)

    def is_about_a_role(self) -> bool:
        """As in "the Robber took Ben's card", or "the wolf is still out there"."""
        subject = first(self.tokens)
        if not subject.has(Tag.ROLE) or self.has(Tag.I) or self.own_role is not None:
            return False
        rest = self.tokens[self.tokens.index(subject) + 1 :]
        nowhere = self.has(Tag.THE) and not self.has(Tag.PLACE | Tag.HE | Tag.ME)
        return first(rest, Tag.TENSE).has(Tag.VERB) or (nowhere and first(rest).has(Tag.BE))


def with_prepositions_settled(tokens: Sequence[Token]) -> list[Token]:
    """They mean nothing, except that "I am for the Seer" is not "I am the Seer"."""
    bare = [Token(Tag.FILLER) if token.tags == Tag.AT else token for token in tokens]
    for index, token in enumerate(tokens):
        if token.tags == Tag.AT and first(bare[index:]).has(Tag.ROLE):
            subject = first(bare[:index][::-1], Tag.BE)
            if subject.has(Tag.I) and not subject.has(Tag.VERB | Tag.NOW | Tag.GOT | Tag.PAST):
                bare[index] = Token(Tag.UNKNOWN)
    return bare


def clauses(tokens: Sequence[Token], *, to_the_table: bool) -> list[Clause]:
    """Only what is said `to_the_table`, and not to the bot, may call on a role by name."""
    found: list[Clause] = []
    supposed, calls, opens, subject = False, False, True, ""
    for part, end in _parts(_without_asides(tokens)):
        tags, own_role = tags_of(part), _own_role(part)
        # "Ben is not a wolf, he is a Villager."
        if subject and tags & Tag.ROLE and own_role is None and not tags & (Tag.PLACE | Tag.VERB):
            part = [Token(Tag.PLAYER, subject), *part]
            tags |= Tag.PLAYER
        players = [token.value for token in part if token.has(Tag.PLAYER)]
        denied = len(players) == 1 and tags & Tag.NOT and not tags & (Tag.VERB | Tag.I)
        subject = players[0] if denied else end.value or ("" if tags else subject)
        unsure = supposed or end.has(Tag.QUESTION_MARK)
        if tags:
            found.append(Clause(tuple(part), tags, own_role, _doubt(part, own_role, unsure=unsure)))
        # "Seer, what did you see?"
        if calls and tags and _is_to_another(found[-1]):
            doubt = Doubt.OTHERS if tags & (Tag.ASK | Tag.OTHER) else Doubt.UNKNOWN_WORDS
            found[-2] = found[-2]._replace(doubt=doubt)
        calls = (
            to_the_table and opens and tags & ~(Tag.THE | Tag.A) == Tag.ROLE and end.has(Tag.COMMA)
        )
        opens = end.has(Tag.STOP | Tag.QUESTION_MARK) or (opens and not tags)
        quotes = end.has(Tag.COLON) and tags == Tag.PLAYER and len(found) == 1
        supposed = (supposed or quotes or bool(tags & Tag.SAID)) and not end.has(
            Tag.STOP | Tag.QUESTION_MARK | Tag.BUT
        )
    return _without_address(found)


def _is_to_another(clause: Clause) -> bool:
    mine = clause.has(Tag.I | Tag.ME) and not clause.has(Tag.OTHER)
    unread = clause.has(Tag.UNKNOWN) and not clause.has(Tag.NAME | Tag.NOT | Tag.NOTHING)
    return not mine and (unread or clause.has(Tag.ASK | Tag.OTHER))


def _without_address(found: list[Clause]) -> list[Clause]:
    """A name by itself is whoever is spoken to, unless it is in a list or gets a face."""
    if not any(clause.has(Tag.I) for clause in found):
        return found
    kept = []
    for at, clause in enumerate(found):
        before, after = found[at - 1 : at] if at else [], found[at + 1 : at + 2]
        listed = any(each.has(Tag.VERB) for each in before)
        faced = any(
            each.has(Tag.ROLE) and each.own_role is None and not each.has(Tag.PLAYER)
            for each in after
        )
        if len(clause.values(Tag.PLAYER)) != 1 or clause.tags != Tag.PLAYER or listed or faced:
            kept.append(clause)
        elif before and not any(each.has(Tag.ASK | Tag.OTHER) for each in after):
            kept.append(clause._replace(doubt=Doubt.UNKNOWN_WORDS))
    return kept


def _without_asides(tokens: Sequence[Token]) -> list[Token]:
    """Puts a comma for each piece of table talk, such as "don't vote for me" or "Ben is lying".

    The comma keeps whoever was judged, since "he" may follow.
    """
    kept: list[Token] = []
    rest = list(tokens)
    while rest:
        token = rest.pop(0)
        if not token.has(Tag.VOTE | Tag.JUDGE):
            kept.append(token)
            continue
        start, stop = _aside_start(kept, token), _aside_stop(rest) if token.has(Tag.VOTE) else 0
        following = first(rest[stop:])
        # "I believe Ben is a wolf" and "a fake Seer" bear on what follows.
        if token.has(Tag.JUDGE):
            qualifies = first(rest[:1]).has(Tag.ROLE)
        elif tags_of(rest[:stop]) & (Tag.PLAYER | Tag.HE):
            qualifies = following.has(Tag.BE | Tag.ROLE) and not following.has(Tag.I)
        else:
            qualifies = following.has(Tag.I) and bool(tags_of(kept[start:]) & Tag.I)
        if token.has(Tag.VOTE) and _is_only_a_role(kept):
            kept.append(Token(Tag.UNKNOWN))  # "Masons confirm"
        elif qualifies:
            kept.append(Token(Tag.MAYBE))
        else:
            judged = [each.value for each in kept[start:] if each.has(Tag.PLAYER)]
            subject = judged[0] if len(judged) == 1 else ""
            kept[start:], rest[:stop] = [Token(Tag.COMMA, subject)], []
    return kept


def _is_only_a_role(before: Sequence[Token]) -> bool:
    return first(before[-1:]).tags == Tag.ROLE and first(before[-2::-1]).has(Tag.BREAK)


def _aside_start(before: Sequence[Token], aside: Token) -> int:
    start = len(before)
    leading = Tag.DOUBT | Tag.BE | Tag.PAST | Tag.NOW | Tag.A | Tag.OBJECT | Tag.BOTH | Tag.MEET
    while start and not before[start - 1].tags & ~leading:
        start -= 1
    subjects = Tag.I | Tag.OTHER
    if aside.has(Tag.JUDGE):
        subjects |= Tag.PLAYER | Tag.HE | Tag.ME
        if first(before[: max(start - 1, 0)][::-1]).has(Tag.BREAK | Tag.AND):
            subjects |= Tag.ROLE
    # In Persian, "am" follows the role, and is not the subject of what comes after.
    copula = start > 1 and before[start - 1].has(Tag.BE) and before[start - 2].has(Tag.ROLE)
    if start and before[start - 1].has(subjects) and not before[start - 1].has(Tag.VERB):
        start -= not copula and not (
            before[start - 1].has(Tag.ROLE) and before[start - 1].has(Tag.I)
        )
        while start > 1 and before[start - 1].has(Tag.AND) and before[start - 2].has(Tag.PLAYER):
            if not first(before[: start - 2][::-1]).has(Tag.BREAK):
                break
            start -= 2
        while start and before[start - 1].tags in (Tag.SAID, Tag.MAYBE):
            start -= 1
    return start


def _aside_stop(after: Sequence[Token]) -> int:
    for index, token in enumerate(after):
        if token.tags == Tag.I and first(after[index + 1 :]).has(Tag.BREAK | Tag.I):
            return index + 1
        if token.has(Tag.PLAYER | Tag.HE | Tag.ME | Tag.OTHER | Tag.ROLE) and not token.has(Tag.I):
            rest = after[index + 1 :]
            listed = first(rest[:1]).has(Tag.AND) and first(rest[1:2]).has(Tag.PLAYER)
            return index + 1 + (2 if listed and not first(rest[2:]).has(Tag.BE | Tag.ROLE) else 0)
        if token.tags & ~(Tag.WITH | Tag.THE | Tag.A | Tag.OBJECT):
            return index
    return len(after)


def _parts(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], Token]]:
    """Each clause, with what ends it."""
    part: list[Token] = []
    for index, token in enumerate([*tokens, EDGE]):
        if token.has(Tag.BREAK):
            yield from _after_own_role(part, token)
            part = []
        elif _begins_clause(part, token, tokens[index + 1 :]):
            yield from _after_own_role(part, Token(Tag.COMMA))
            part = [] if token.has(Tag.AND) else [token]
        elif part or token.tags != Tag.AND:
            part.append(token)


def _begins_clause(part: Sequence[Token], token: Token, after: Sequence[Token]) -> bool:
    so_far, last, following = tags_of(part), first(part[::-1]), first(after)
    if not so_far & _SUBSTANCE & ~Tag.PLAYER or so_far & (Tag.MAYBE | Tag.SAID | Tag.ASK):
        return False
    if token.has(Tag.AND):
        openers = Tag.VERB | Tag.TENSE | Tag.HE | Tag.DOUBT | Tag.PASS | Tag.SAME | Tag.NOTHING
        subject = following.has(Tag.I) and not first(after[1:]).has(Tag.BREAK)
        return subject or (following.has(openers) and not following.has(Tag.PLAYER))
    if token.has(Tag.NOW | Tag.GOT) and so_far & Tag.VERB:
        continues = last.has(Tag.I | Tag.ME | Tag.HE | Tag.BE | Tag.NOT) and not last.has(Tag.VERB)
        return not continues and following.has(Tag.I | Tag.BE | Tag.ROLE)
    if token.has(Tag.I) and not token.has(Tag.VERB | Tag.ROLE | Tag.PLAYER | Tag.NOT):
        copula = first(part[::-1], Tag.ALONE).has(Tag.ROLE) and _own_role(part) is None
        if copula and token.has(Tag.BE) and not following.has(Tag.ROLE):
            return False
        bound = last.has(Tag.NOT | Tag.NOW | Tag.AND | Tag.WITH) or (
            last.has(Tag.I) and not last.has(Tag.VERB | Tag.ROLE)
        )
        bound = bound or _has_another_subject(part, None)  # "Ana saw that I am"
        return not bound and not following.has(Tag.BREAK | Tag.AND)
    return False


def _after_own_role(part: list[Token], end: Token) -> Iterator[tuple[list[Token], Token]]:
    """People run on after saying what they are, so whatever follows is a clause of its own."""
    if (role := _own_role(part)) is not None:
        cut = role + 1
        while cut < len(part) and _closes_own_role(part[cut], part[:cut]):
            cut += 1
        if tags_of(part[cut:]) & (_SUBSTANCE | Tag.MEET):
            yield part[:cut], Token(Tag.COMMA)
            yield from _after_own_role(part[cut:], end)
            return
    yield part, end


def _closes_own_role(token: Token, before: Sequence[Token]) -> bool:
    if token.has(Tag.I) and token.has(Tag.BE):
        return not tags_of(before) & Tag.BE or token.has(Tag.NOT)
    return token.tags in (Tag.FILLER, Tag.HERE, Tag.ALONE, Tag.GOT)


def _own_role(part: Sequence[Token]) -> int | None:
    for index, token in enumerate(part):
        if token.has(Tag.ROLE) and _is_own(token, part[:index], part[index + 1 :]):
            return index
    return None


def _is_own(role: Token, before: Sequence[Token], after: Sequence[Token]) -> bool:
    if [token.tags for token in before[-2:]] == [Tag.A, Tag.UNKNOWN]:
        before = before[:-1]  # an adjective
    said, subject, following = tags_of(before), first(before[::-1], _BEFORE_A_ROLE), first(after)
    together = said & (Tag.AND | Tag.WITH | Tag.ME) and not said & (
        Tag.ROLE | Tag.VERB | Tag.CENTER
    )
    if role.has(Tag.I):
        return True
    if subject.has(Tag.I | Tag.ME) and not subject.has(Tag.VERB | Tag.ROLE):
        # In "me the Robber robbed", the role is the subject.
        if subject.has(Tag.ME | Tag.GOT) and following.has(Tag.VERB) and not following.has(Tag.I):
            return False
        if said & (Tag.TENSE | Tag.AS) or role.has(Tag.BE):
            return True
        # In "I the Seer suspect", the role is the object.
        is_object = role.inflected or role.has(Tag.OBJECT) or following.has(Tag.OBJECT)
        is_object |= following.has(Tag.VERB) and not tags_of(after) & (Tag.PLACE | Tag.ROLE)
        return following.has(Tag.GOT) or not (is_object or subject.has(Tag.OBJECT))
    if subject.has(Tag.PLAYER):
        return bool(together and (said | following.tags) & (Tag.I | Tag.ME))
    if subject is not EDGE:
        return False
    following = first(after, Tag.ALONE)
    if following.has(Tag.I) and not following.has(Tag.VERB):
        rest = after[list(after).index(following) + 1 :]
        return not first(rest).has(Tag.ROLE) and (following.has(Tag.TENSE) or first(rest) is EDGE)
    return following.has(Tag.HERE) or bool(said & (Tag.AS | Tag.NOW | Tag.GOT | Tag.STILL))


def _doubt(part: Sequence[Token], own_role: int | None, *, unsure: bool) -> Doubt | None:
    tags = tags_of(part)
    if unsure or tags & (Tag.MAYBE | Tag.SAID | Tag.ASK):
        return Doubt.UNSURE
    if tags & Tag.OTHER or _has_another_subject(part, own_role):
        return Doubt.OTHERS
    if tags & (Tag.NOT | Tag.NOTHING):
        return Doubt.NEGATED
    unknown = [index for index, token in enumerate(part) if token.has(Tag.UNKNOWN)]
    if own_role is not None:
        # An unknown word before "I am" is most often a greeting, but two may be "they reckon".
        opening = [index for index in unknown if not tags_of(part[:index]) & (Tag.I | Tag.ROLE)]
        too_many = len(opening) > (0 if tags & Tag.HE else 1)
        # After a role that is not plainly "I am", it may be a verb, or what the role owns.
        unbound = part[own_role].inflected or not tags & (Tag.TENSE | Tag.HERE)
        too_many = too_many or (unbound and own_role + 1 in unknown)
        # It may be the verb of "I deny that I am", also where "am" is the role's ending.
        too_many = too_many or (part[own_role].has(Tag.I) and own_role - 1 in unknown)
        too_many = too_many or any(
            tags_of(part[:index]) & tags_of(part[index : own_role + 1]) & Tag.I for index in unknown
        )
    else:
        too_many = len(unknown) > (_MOST_UNKNOWN_WORDS if tags & Tag.VERB else 0)
    return Doubt.UNKNOWN_WORDS if too_many else None


def _has_another_subject(part: Sequence[Token], own_role: int | None) -> bool:
    if own_role is not None:
        before = tags_of(part[:own_role])
        return bool(before & (Tag.PLAYER | Tag.HE)) and not before & (
            Tag.AND | Tag.WITH | Tag.ME | Tag.VERB
        )
    verb = next((index for index, token in enumerate(part) if token.has(Tag.VERB)), None)
    if verb is None or part[verb].has(Tag.I):
        return False
    before = tags_of(part[:verb])
    subject = first(part[:verb], Tag.TENSE | Tag.UNKNOWN | Tag.NOT | Tag.AND)
    follows_object = before & Tag.OBJECT or (part[verb].has(Tag.OBJECT) and not before & Tag.BE)
    return subject.has(Tag.PLAYER | Tag.HE) and not (before & Tag.I or follows_object)

"""Tells the place of a center card from a count of cards, and from the same word's other uses."""

from collections.abc import Sequence

from bot.intake.reader.tags import Tag, Token, first, tags_of

_CARDS = Tag.CENTER | Tag.MIDDLE | Tag.CARD


def with_numbers_settled(tokens: Sequence[Token]) -> list[list[Token]]:
    """One reading, or two where a digit before a role may be either: "center 2 villagers"."""
    tokens = [each for token in tokens for each in _one_by_one(token)]
    readings = [
        [_settled(tokens, index, digits_count=counts) for index in range(len(tokens))]
        for counts in (False, True)
    ]
    return readings[:1] if readings[0] == readings[1] else readings


def _one_by_one(token: Token) -> list[Token]:
    """The cards of a phrase such as "the first two"."""
    cards = [Token(number | Tag.DIGIT) for number in token.tags & Tag.NUMBERED]
    return [Token(Tag.CARD), cards[0], Token(Tag.AND), cards[1]] if len(cards) > 1 else [token]


def _settled(tokens: Sequence[Token], index: int, *, digits_count: bool) -> Token:
    token, before, after = tokens[index], tokens[:index][::-1], tokens[index + 1 :]
    if token.has(Tag.MIDDLE | Tag.CENTER) and not token.has(Tag.C2):
        return Token(Tag.C2 if _is_second_card(token, before, after) else Tag.CENTER)
    if token.has(Tag.DIGIT) and token.has(Tag.C1 | Tag.C2):
        counts = _digit_counts(token, before, after, in_doubt=digits_count)
        return Token(Tag.ONE if token.has(Tag.C1) else Tag.TWO) if counts else token
    if token.has(Tag.ONE | Tag.TWO) and not token.has(Tag.COUNT):
        listed = any(_is_listed_with(side, Tag.NUMBERED) for side in (before, after))
        named = first(before[:1]).has(_CARDS) or _is_listed_with(before, Tag.ONE)
        if (listed or named) and not first(after).has(Tag.ROLE | _CARDS):
            return Token(Tag.DIGIT | (Tag.C1 if token.has(Tag.ONE) else Tag.C2))
    return token


def _is_listed_with(side: Sequence[Token], tags: Tag) -> bool:
    return first(side, Tag.CARD).has(Tag.AND) and first(side, Tag.AND | Tag.CARD).has(tags)


def _is_second_card(token: Token, before: Sequence[Token], after: Sequence[Token]) -> bool:
    if any(first(side, Tag.CARD).has(Tag.NUMBERED | Tag.TWO) for side in (before, after)):
        return False
    if any(_is_listed_with(side, Tag.SIDE) for side in (before, after)):
        return True
    beside = first(before[:1]).tags | first(after[:1]).tags
    rest = tags_of(before) | tags_of(after)
    return token.has(Tag.MIDDLE) and bool(beside & Tag.CENTER or rest & Tag.SIDE)


def _digit_counts(
    digit: Token, before: Sequence[Token], after: Sequence[Token], *, in_doubt: bool
) -> bool:
    named, following = first(before[:1]).has(_CARDS), first(after[:1])
    if following.has(_CARDS) and not named:
        return not first(before, Tag.AND).has(Tag.NUMBERED) and not _is_listed_with(after, Tag.C3)
    if any(each.has(Tag.DIGIT) and each != digit for each in (*before, *after)):
        return False
    if following.has(Tag.ROLE):
        if not named and first(after[1:]).has(Tag.CENTER):
            return True
        return in_doubt and not (named and digit.has(Tag.C1) and digit not in after)
    # "2 of the center cards" is a count, and "the 2 of the center" a place.
    return in_doubt and not named and first(after).has(_CARDS) and digit.has(Tag.C2)

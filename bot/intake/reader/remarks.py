"""Reads an accusation, a question or the like from plain words. What is not plain is left alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.intake.reader.lexicon import Lexicon
from bot.intake.reader.tags import EDGE, Tag, Token, tags_of
from bot.locales import ENGLISH
from engine.game.statements import Remark
from engine.places import Player
from engine.stories.telling import Lineup

_MOST_WORDS = 40
_SOMEBODY = Tag.PLAYER | Tag.YOU
_HARMLESS = _SOMEBODY | Tag.BE | Tag.NOW | Tag.STILL | Tag.A | Tag.THE | Tag.OBJECT | Tag.AT
_IN_A_QUESTION = Tag.ASK | Tag.PAST | Tag.CARD | Tag.ROLE | Tag.VERB | Tag.GOT | Tag.AND


class Heard(NamedTuple):
    kind: Remark
    target: Player | None
    """None if the words do not say who."""
    whole: bool = True
    """The text says nothing else."""
    names_a_role: bool = False
    """As "Ben is a wolf" does, which after a claim is a part of its story."""


class _Clause(NamedTuple):
    tokens: list[Token]
    asked: bool


def read_remark(
    text: str,
    speaker: Player,
    labels: Mapping[Player, str],
    lineup: Lineup,
    language: str,
    *,
    you: Player | None = None,
) -> Heard | None:
    """`you` is whom the text replies to. None also if it makes two different remarks."""
    meanings, _ = min(
        (
            Lexicon(each, labels, lineup.cards, remarks=True).tokens(text)
            for each in (language, ENGLISH)
        ),
        key=lambda found: found[1],
    )
    tokens = [each[0] for each in meanings]
    if len(tokens) > _MOST_WORDS or tags_of(tokens) & (Tag.SAID | Tag.RETRACT):
        return None
    if any(len(each) > 1 and tags_of(each) & Tag.PLAYER for each in meanings):
        return None
    clauses = list(_clauses(tokens))
    called = [each for each in clauses if not tags_of(each.tokens) & ~(Tag.PLAYER | Tag.OBJECT)]
    names = {token.value for each in called for token in each.tokens if token.value}
    if names:
        you = names.pop() if len(names) == 1 else None
    said = [each for each in clauses if each not in called]
    if not said and you not in (None, speaker) and any(each.asked for each in called):
        return Heard("ask", you)
    heard = [found for each in said if (found := _read(each, lineup, you))]
    if not heard or len({each.target for each in heard}) > 1 or heard[0].target == speaker:
        return None
    kinds = {each.kind for each in heard}
    if len(kinds) > 1 and kinds != {"accuse", "intend"}:
        return None
    strongest = max(heard, key=lambda each: (each.kind == "intend", not each.names_a_role))
    return strongest._replace(whole=len(heard) == len(said))


def _clauses(tokens: Sequence[Token]) -> Iterator[_Clause]:
    part: list[Token] = []
    for token in (*tokens, EDGE):
        if token.has(Tag.BREAK & ~Tag.COLON):
            if part:
                yield _Clause(part, token.has(Tag.QUESTION_MARK))
            part = []
        elif token.tags:
            part.append(token)


def _read(clause: _Clause, lineup: Lineup, you: Player | None) -> Heard | None:
    tags = tags_of(clause.tokens)
    rest = tags & ~_HARMLESS
    named = {token.value for token in clause.tokens if token.has(Tag.PLAYER)}
    roles = [token.value for token in clause.tokens if token.has(Tag.ROLE)]
    monstrous = all(role in lineup.cards and lineup.rules.roles[role].monster for role in roles)
    if len(named) > 1:
        return None
    target = next(iter(named), you)
    if clause.asked or tags & Tag.ASK:
        is_to_them = tags & Tag.YOU and not rest & ~_IN_A_QUESTION
        return Heard("ask", target) if is_to_them and not _is_object(clause) else None
    if rest & ~(Tag.ROLE | Tag.BLAME | Tag.PAST) in (Tag.NOT | Tag.I, Tag.NOT | Tag.ME):
        is_denial = monstrous and not tags & _SOMEBODY and (roles or tags & (Tag.ME | Tag.BLAME))
        return Heard("deny", you) if is_denial else None
    if rest & ~(Tag.I | Tag.MAYBE) == Tag.ROLE:
        opening = next(token for token in clause.tokens if token.has(_SOMEBODY | Tag.ROLE))
        # "I think that Ben is a wolf" accuses. "I'm a wolf, like Ben" does not.
        of_them = opening.has(_SOMEBODY) and bool(rest & Tag.MAYBE or not rest & Tag.I)
        return Heard("accuse", target, names_a_role=True) if monstrous and of_them else None
    return _judgement(clause, tags, target)


def _judgement(clause: _Clause, tags: Tag, target: Player | None) -> Heard | None:
    rest = tags & ~(_HARMLESS | Tag.I | Tag.MAYBE | Tag.WITH)
    about_oneself = tags & Tag.I and not tags & _SOMEBODY
    if about_oneself or _is_object(clause):
        return None
    if rest in (Tag.BLAME, Tag.TRUST | Tag.NOT):
        return Heard("accuse", target)
    if rest == Tag.TRUST and tags & _SOMEBODY:
        return Heard("vouch", target)
    return Heard("intend", target) if rest == Tag.INTEND and tags & _SOMEBODY else None


def _is_object(clause: _Clause) -> bool:
    """Whether a name may be somebody other than "you", as in "did you rob Ben"."""
    tags = tags_of(clause.tokens)
    both = tags & Tag.YOU and tags & Tag.PLAYER
    called_first = clause.tokens[0].has(Tag.PLAYER) and not tags & (Tag.TRUST | Tag.INTEND)
    return bool(both and tags & (Tag.VERB | Tag.TRUST | Tag.INTEND) and not called_first)

"""Cuts tokens into clauses, and finds which of them the speaker plainly asserts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.intake.reader.heard import Unreadable
from bot.intake.reader.lexicon import Token, tagged

DEEDS = ("look", "swap", "take", "rob", "give", "copy", "shift", "shield", "tap", "gift", "mark")
CARDS = ("center", "middle", "c1", "c2", "c3", "c4")
TENSES = ("be", "past", "got", "now", "same")
ASIDES = ("aside", "blame", "trust", "intend")
SUPPOSED = ("maybe", "said", "ask")
OTHERS = ("player", "he", "you")
BREAKS = ("pause", "stop", "then", "but")
PLAIN_REASONS = ("silent", "changed_story", "contradicts", "same_card", "confessed")
_THINGS = ("role", "named_mark", "named_fact", "card", "center", "meet", "story")
OF_THE_GAME = (*_THINGS, *DEEDS, *ASIDES, *PLAIN_REASONS)
_LINKS = ({"not"}, {"with"}, {"with", "from"}, {"and"})
EDGE = tagged("edge")


@dataclass(eq=False)
class Clause:
    tokens: Sequence[Token]
    sentence: int = 0
    own: Token | None = None
    """The role of which the speaker says "I am"."""
    doubt: Unreadable | None = None

    def __post_init__(self) -> None:
        self.tags = frozenset().union(*(token.tags for token in self.tokens))

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def is_only(self, tag: str, *beside: str) -> bool:
        return tag in self.tags and self.tags <= {tag, *beside}

    def values(self, tag: str) -> list[str]:
        return [token.value for token in self.tokens if tag in token.tags]


def has(parts: Iterable[Token | Clause], *tags: str) -> bool:
    return not all(part.tags.isdisjoint(tags) for part in parts)


def first(tokens: Iterable[Token], skipping: Iterable[str] = ("a", "at")) -> Token:
    return next((token for token in tokens if not token.tags.issubset(skipping)), EDGE)


def clauses_of(tokens: Sequence[Token]) -> list[Clause]:
    found: list[Clause] = []
    sentence, reported = 0, False
    for part, end in _parts(_with_counts([t for t in tokens if t.tags != {"filler"}])):
        own = _own_role(part)
        # "Ben is lying, he's a wolf"
        if found and found[-1].doubt and own is None and not has(part, "player", *DEEDS, *CARDS):
            judged = [token for token in found[-1].tokens if token.has("player")]
            part = judged + part if len(judged) == 1 and has(part, "role") else part
        doubt = Unreadable.UNSURE if reported or end.has("asked") else _doubt(part, own)
        # What follows "he said," or "Ben:" is a quotation.
        quotes = end.has("colon") and not found and all(token.has("player") for token in part)
        # But what follows "I told you," is still the speaker's own.
        reports = has(part, "said") and Clause(part).tags != {"i", "said", "you"}
        reported = (reported or quotes or reports) and not end.has("stop", "but")
        if part:
            found.append(Clause(part, sentence, None if own is None else part[own], doubt))
        if end.has("stop"):
            sentence += 1
    return found


def _with_counts(tokens: Sequence[Token]) -> Sequence[Token]:
    """The only digit of "2 villagers" counts cards, and that of "card 2 villager" names one."""
    digits = [at for at, token in enumerate(tokens) if token.has("digit")]
    if len(digits) == 1 and tokens[at := digits[0]].has("c2"):
        counts = has(tokens[at + 1 : at + 2], "role", "card", "center", "middle")
        if counts and not has(tokens[:at][-1:], "card", "center", "middle"):
            return [*tokens[:at], tagged("two card"), *tokens[at + 1 :]]
    return tokens


def _parts(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], Token]]:
    """Each clause, with what ends it. People run on, so that need not be punctuation."""
    part: list[Token] = []
    for at, token in enumerate(tokens):
        following = first(tokens[at + 1 : at + 4])
        if token.has(*BREAKS):
            if not (token.has("pause") and following.tags - {"from"} == {"with"}):
                yield part, token
                part = []
        elif part and _begins_clause(part[-8:], token, following):
            yield part, EDGE
            part = [] if token.tags == {"and"} else [token]
        elif part or token.tags != {"and"}:
            part.append(token)
    yield part, EDGE


def _begins_clause(part: Sequence[Token], token: Token, following: Token) -> bool:
    last, so_far = part[-1], Clause(part)
    is_a_call = last.tags == {"player"} and so_far.is_only("player", "not") and len(part) <= 2
    if is_a_call and (len(part) == 1 or so_far.has("not")) and token.tags >= {"i", "be"}:
        return following.has("role")  # "Ben I'm the Seer", "No Ben I'm the Seer"
    if len(part) == 1 and last.has("retract") and token.tags >= {"i", "be"}:
        return True  # "No wait I'm the Seer" takes back what came before.
    said_much = so_far.has("role", "named_mark", "pass", "same", "alone", *DEEDS, *ASIDES)
    if not said_much or so_far.has(*SUPPOSED) or last.tags in _LINKS:
        return False
    if last.has("role") and (token.tags == {"object"} or (token.has("from") and so_far.has("got"))):
        return False  # It makes the role an object, as the Hindi "ko" does.
    if token.has("i") and token.has("be") and last.has("role") and not so_far.has("be"):
        return following.has("role") and len(part) > 1  # "Jäger bin ich"
    if has(part[-2:], "role") and _own_role(part) is not None:
        if token.tags <= {"here", "alone", "got", "now", "meet", "card"}:
            return following.has("role", "player", "i", "you", "be")
        # A verb that comes last bears on the role, and so does one that has "me" as its object.
        is_last = following is EDGE and token.has("ask", "other", "look", *ASIDES)
        is_last = is_last and (token.has("ask", "other") or not so_far.has("be"))
        return not is_last and not (so_far.has("me", "got") and token.has("rob"))
    if last.has("blame") and token.tags >= {"i", "be"}:
        return True  # "Ben is lying I'm the Seer"
    if token.has("and") and following.has("player"):
        # "Ben is a Villager and Cy has Fear"
        return last.has("role", "named_mark") and so_far.has("player") and not so_far.has("with")
    if token.has("and"):
        return following.has("i", "he", "not", "pass", *TENSES, *DEEDS, *SUPPOSED)
    if token.has("now", "got") and so_far.has(*DEEDS):
        bound = last.has("i", "he", "be", "me") and not last.has(*DEEDS)
        return not bound and following.has("i", "be", "role")
    if token.has(*ASIDES):
        return last.has("role", "player") and so_far.has("role") and so_far.has("be", *DEEDS)
    is_subject = token.has("i") and not token.has("role", *DEEDS) and following is not EDGE
    return is_subject and last.has("role", "named_mark", "me", "card", "same", "player", *CARDS)


def _own_role(part: Sequence[Token]) -> int | None:
    for at, token in enumerate(part):
        if not token.has("role") or token.has("object") or "'s" in token.typed:
            continue
        if first(part[at + 1 :], ()).tags == {"object"}:
            continue
        before, after = part[:at][::-1], first(part[at + 1 :], ("alone", "be", "past"))
        if len(before) > 1 and before[0].has("unknown") and before[1].has("a"):
            before = before[1:]  # an adjective
        subject = first(before, (*TENSES, "a", "alone", "meet", "not", "one", "both", "card"))
        if after.has("look", "rob") or (
            subject.has("object", "me") and not has((*before, after), "got", "be")
        ):
            continue
        if after.has("from") and has(before, "got") and has(part[at:], *OTHERS, *CARDS):
            continue  # "I got the Seer from Ben"
        if subject.has("as") and has(before[:3], "player") and has(before, "look"):
            continue  # "I saw Ben as the Robber"
        if token.has("i") or (subject.has("i", "me", "as") and not subject.has(*DEEDS)):
            return at
        # "Ben and I are Masons"
        together = has(before, "and", "with") and not has(before, "role", "center", *DEEDS)
        if subject.has("player") and together and has((*before, after), "i", "me"):
            return at
        # "Seer here", "the Seer is me", "now a wolf"
        follows = after.has("here", "i") and not after.has(*DEEDS)
        if subject is EDGE and (follows or has(before, "now", "got", "same")):
            return at
    return None


def _doubt(part: Sequence[Token], own: int | None) -> Unreadable | None:
    if has(part, *SUPPOSED):
        return Unreadable.UNSURE
    of_others = has(part, "other") and not (has(part[:1], "i") and has(part, "shift"))
    if of_others or has(part, *ASIDES) or _has_another_subject(part, own):
        return Unreadable.ACCUSATION
    if has(part, "not", "nothing"):
        return Unreadable.NEGATED
    unread = has(part, "unknown") and own is None and not has(part, *DEEDS)
    return Unreadable.DOES_NOT_FIT if unread else None


def _has_another_subject(part: Sequence[Token], own: int | None) -> bool:
    if own is not None:
        # "Ben reckons I am" and "I dispute I am", but not "Ben and I are" or "Ben I am"
        lead = part[: max((at for at in range(own + 1) if part[at].has("i")), default=0)]
        return has(lead[:-1], "i", *OTHERS) and has(lead[1:], "unknown", *DEEDS)
    verb = next((at for at, token in enumerate(part) if token.has(*DEEDS)), None)
    if verb is None or has(part[: verb + 1], "i") or has(part[:verb], "object", "with"):
        return False
    if part[verb].has("object") and not has(part[:verb], "be"):
        return False
    subject = first(part[:verb][::-1], ("a", "not", "unknown", "meet", *TENSES))
    if part[verb].has("rob") and has(part, "me") and not has(part, "player"):
        return True
    if subject.has("role"):
        return has(part[:verb], "a")
    if part[verb].tags == {"mark"} and has(part[verb + 1 : verb + 2], "be"):
        return False  # "Ben's mark was Fear"
    return subject.has(*OTHERS) and not part[verb].has("named_mark")

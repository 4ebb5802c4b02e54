"""Decides whether a line of talk holds the speaker's own claim, among whatever else it says."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.intake.reader.claims import MOST_CANDIDATES, read_story
from bot.intake.reader.classifier import classify, classify_alone
from bot.intake.reader.clauses import (
    BREAKS,
    CARDS,
    DEEDS,
    clauses_of,
    has,
)
from bot.intake.reader.heard import (
    Correction,
    HeardClaim,
    Scene,
    Unclear,
    Unreadable,
)
from bot.intake.reader.lexicon import (
    Token,
)
from bot.locales import ENGLISH
from engine.game.claims import Story

# How sure the classifier must be.
_SURE_OF_A_CLAIM = 0.5
_LEAST_OF_A_NEW_CLAIM = 0.15
"""Of the whole line, since "Sure, I'm the wolf, genius" opens as a claim does."""
_SURE_ENOUGH_TO_ASK = 0.6
_SURE_OF_AN_OPENING = 0.7
_MOST_TRIES = 3
_MOST_TRIED_AGAIN = 40
"""Tokens. A longer line is read once, since reading it must not hold up other games."""
_SHARING = ("and", "player", "i", "me", "be", "past", "both", "role")


def claim_among(
    tokens: Sequence[Token],
    sentences: Sequence[Sequence[Token]],
    language: str,
    scene: Scene,
    odds: float,
) -> HeardClaim | Correction | Unclear | None:
    """`odds` is how likely the whole line would be a claim in a group."""
    adds_a_fact = has(tokens, "named_fact") and not has(tokens, "role")
    is_a_claim = odds >= _SURE_OF_A_CLAIM or adds_a_fact
    openings = (classify(each, language)["claim"] for each in _openings(tokens, sentences))
    is_likely = is_a_claim or any(each >= _SURE_OF_AN_OPENING for each in openings)
    # How likely a claim is, if the line can only be meant for the computers.
    alone = as_a_whole = 0.0
    if scene.is_to_computers and has(tokens, "role", *DEEDS):
        parts = [tokens, *sentences][: _tries(tokens)] if len(sentences) > 1 else [tokens]
        as_a_whole = max(classify_alone(part, language)["claim"] for part in parts)
        opening = next(_openings(tokens, sentences), None)
        alone = max(as_a_whole, classify_alone(opening, language)["claim"] if opening else 0)
        if language == ENGLISH and not (adds_a_fact or _is_first_person(tokens)):
            is_likely = False  # "Masons, are you with me?" misleads the weights for groups.
    if not is_likely and alone < _SURE_OF_A_CLAIM:
        return None
    read = _claim_in_talk(tokens, scene)
    if isinstance(read, HeardClaim):
        # Whoever has claimed, and now names another role, is more often arguing.
        is_new = scene.standing and read.story.role != scene.standing.role
        argues = alone < _SURE_OF_A_CLAIM or as_a_whole < _LEAST_OF_A_NEW_CLAIM
        # "Ben, I swapped two Villagers" could be a Robber's night, but does not say so.
        argues = argues or not _gives_its_role(read.story, tokens)
        return None if scene.is_to_computers and is_new and argues else read
    if read and (is_a_claim or (scene.is_to_computers and isinstance(read, Correction))):
        return read
    return _which_card(tokens, scene) if alone >= _SURE_ENOUGH_TO_ASK else None


def _tries(tokens: Sequence[Token]) -> int:
    return _MOST_TRIES if len(tokens) <= _MOST_TRIED_AGAIN else 1


def _openings(
    tokens: Sequence[Token], sentences: Sequence[Sequence[Token]]
) -> Iterator[Sequence[Token]]:
    """Sentences in the first person, whole and up to the pause after their first role."""
    for sentence in (each for each in sentences if has(each, "i") and has(each, "role", *DEEDS)):
        if len(sentence) < len(tokens):
            yield sentence
        for at, token in enumerate(sentence):
            if token.has("pause", "then", "but") and has(sentence[:at], "role"):
                if has(sentence[:at], "i", "here"):  # "Seer, I need you" calls somebody.
                    yield sentence[:at]
                break


def _gives_its_role(story: Story, tokens: Sequence[Token]) -> bool:
    """By name, or by a deed and no other card's name."""
    named = {token.value for token in tokens if token.has("role")}
    return not named or story.role in named or not named <= {*story.faces} or has(tokens, "rob")


def _which_card(tokens: Sequence[Token], scene: Scene) -> Unclear | None:
    """A first claim was surely meant, and could not be read. Each role in it is offered."""
    named = dict.fromkeys(token.value for token in tokens if token.has("role"))
    offered = tuple(Story(role=role) for role in named if role in scene.lineup.deck)
    is_worth_asking = offered and not scene.standing and not has(tokens, "if")
    return Unclear(Unreadable.NO_ROLE, offered[:MOST_CANDIDATES]) if is_worth_asking else None


def _is_first_person(tokens: Sequence[Token]) -> bool:
    """Whether a clause gives a role or a deed as the speaker's."""
    plain = (each for each in clauses_of(tokens) if not each.doubt)
    return any(each.own or (each.has("i") and each.has(*DEEDS)) for each in plain)


def read_claim(tokens: Sequence[Token], scene: Scene) -> HeardClaim | Correction | Unclear:
    read = read_story(clauses_of(tokens), scene)
    if not isinstance(read, Unclear) and any(token.rival for token in tokens):
        rivals = [token._replace(value=token.rival or token.value) for token in tokens]
        other = read_story(clauses_of(rivals), scene)
        if not isinstance(other, Unclear) and other.story != read.story:
            return Unclear(Unreadable.AMBIGUOUS, (read.story, other.story))
    return read


def _claim_in_talk(
    tokens: Sequence[Token], scene: Scene
) -> HeardClaim | Correction | Unclear | None:
    """Only what is clearly the speaker's own counts, and saying less never replaces a story."""
    # Names by themselves may be an answer, a guess or a call.
    only_names = all(token.has("role", "player", "a", "filler", *BREAKS) for token in tokens)
    only_names = only_names and not has(tokens, "i")
    # But "just a boring villager" is said of oneself.
    fillers = [token for token in tokens if token.has("filler")]
    is_modest = len(fillers) > 1 and {token.value for token in tokens} == {"", "villager"}
    if only_names and (scene.standing or (scene.overheard and not is_modest)):
        return None
    read = read_claim(tokens, scene)
    if isinstance(read, Unclear) and scene.is_to_computers and not _lacks_only_a_name(read):
        read = _claim_within(tokens, scene) or read
    if isinstance(read, Unclear):
        # "I saw a wolf" does not say where, and that is no reason to ask.
        nowhere = has(tokens, "look") and not has(tokens, "unknown", "player", *CARDS)
        roles = {c.own.value for c in clauses_of(tokens) if c.own and not (c.doubt or c.has("now"))}
        is_plain = len(roles) == 1 and read.why not in (Unreadable.UNSURE, Unreadable.NEGATED)
        # "I was a wolf, but Ben moved it" goes on to what was done to the speaker.
        was_moved = read.why is Unreadable.ACCUSATION and has(tokens, "but")
        # "Ben and I are Villagers" tells of no meeting.
        shared = any(c.own and c.has("player") and c.is_only(*_SHARING) for c in clauses_of(tokens))
        if is_plain and (scene.overheard or nowhere or (shared and scene.is_to_computers)):
            read = HeardClaim(Story(role=roles.pop()))
        elif is_plain and was_moved and len(read.candidates) == 1:
            read = HeardClaim(read.candidates[0])
        else:
            # Whoever has claimed, and now denies or supposes something, is arguing.
            argues = scene.standing and read.why in (
                Unreadable.UNSURE,
                Unreadable.NEGATED,
                Unreadable.ACCUSATION,
            )
            is_worth_asking = (read.candidates or has(tokens, "mark")) and not argues
            return read if is_worth_asking and not scene.overheard else None
    if not read.story.details and scene.standing and scene.standing.role == read.story.role:
        return replace(read, story=scene.standing)
    return read


def _lacks_only_a_name(read: Unclear) -> bool:
    """As when "a wolf" may be the Mystic Wolf or the Dream Wolf. That is worth asking."""
    alike = {(story.role, story.places, len(story.faces)) for story in read.candidates}
    return read.why is Unreadable.AMBIGUOUS and len(read.candidates) > len(alike) == 1


def _claim_within(tokens: Sequence[Token], scene: Scene) -> HeardClaim | None:
    """The longest part that is plainly a claim, without a preface or whatever does not fit."""
    ends = [at + 1 for at, token in enumerate(tokens) if token.has(*BREAKS)] + [len(tokens)]
    for start, end in pairwise([0, *ends]):
        said = clauses_of(tokens[start:end])
        is_first = not scene.standing and any(each.is_only("role", "a") for each in said)
        if is_first or any(each.own and not each.doubt for each in said):
            break
    else:
        return None
    is_reported = has(tokens[:start], "said") and has(tokens[:start], "if", "player", "he")
    is_hedged = has(tokens[:start][-2:], "maybe")  # "I think, I'm the Seer"
    if is_reported or is_hedged or has(tokens[start:], "retract"):
        return None
    tries = [each for each in ends if each >= end][: _tries(tokens)]
    reads = (read_claim(tokens[start:each], scene) for each in reversed(tries))
    return next((read for read in reads if isinstance(read, HeardClaim)), None)

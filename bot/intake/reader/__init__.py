"""Hears what a line of talk is: a claim, a question, a remark, or most often nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from bot.intake.reader.calls import called_together, greeted
from bot.intake.reader.claims import MOST_CANDIDATES, read_story
from bot.intake.reader.classifier import NAMES, classify, classify_alone, weighed
from bot.intake.reader.clauses import (
    ASIDES,
    BREAKS,
    CARDS,
    DEEDS,
    OF_THE_GAME,
    clauses_of,
    has,
)
from bot.intake.reader.corrections import read_correction
from bot.intake.reader.heard import (
    Correction,
    Heard,
    HeardClaim,
    HeardQuestion,
    HeardRemark,
    Scene,
    Unclear,
    Unreadable,
    Withdrawal,
)
from bot.intake.reader.intents import HeardTalk, likeliest_intent, read_intents, sure_intent
from bot.intake.reader.lexicon import (
    MOST_WORDS,
    Token,
    plain_words,
    role_phrases,
    tokens_of,
    word_phrases,
)
from bot.intake.reader.talk import read_talk
from bot.locales import ENGLISH
from engine.game.claims import Story
from engine.rulesets import NEWEST

# How sure the classifier must be.
_SURE_OF_A_CLAIM = 0.5
_LEAST_OF_A_NEW_CLAIM = 0.15
"""Of the whole line, since "Sure, I'm the wolf, genius" opens as a claim does."""
_SURE_ENOUGH_TO_ASK = 0.6
_SURE_OF_AN_OPENING = 0.7
_SURE_OF_A_CHANGE = 0.7
_SURE_OF_THE_REST = 0.4
_SURE_OF_STRAY_TALK = 0.6
"""Of a line that is overheard, or has no word of the game."""
_MOST_SENTENCES = 5
_MOST_TRIES = 3
_SHARING = ("and", "player", "i", "me", "be", "past", "both", "role")
_QUOTATION = regex.compile(r'["“„«「][^"“”„«»「」]*["“”»」]')


def hear(text: str, scene: Scene) -> Heard | None:
    """None is talk that is best left alone."""
    tokens, language = tokens_of(_QUOTATION.sub(" ", text), scene)
    if (pair := called_together(tokens)) and scene.speaker not in pair:
        to, also_to, to_one = pair
        match heard := _hear(to_one, language, scene._replace(you=to)):
            case HeardQuestion() if heard.to == to:
                return replace(heard, also_to=also_to)
            case HeardRemark(kind="accuse" | "vouch") if heard.players == (to,):
                return replace(heard, players=(to, also_to))
    if scene.is_to_computers and not scene.you:
        scene = scene._replace(you=greeted(tokens))
    return _hear(tokens, language, scene)


def _hear(tokens: Sequence[Token], language: str, scene: Scene) -> Heard | None:
    sentences = _sentences(tokens)
    if not sentences or has(tokens, "elsewhere"):
        return read_intents(tokens, sentences, language, scene) if scene.is_to_computers else None
    if len(sentences) == _MOST_SENTENCES:
        tokens = [token for sentence in sentences for token in sentence]
    parts = [tokens] if len(sentences) < 2 else [tokens, *sentences]
    odds = [classify(part, language) for part in parts]
    openings = (classify(each, language)["claim"] for each in _openings(tokens, sentences))
    adds_a_fact = has(tokens, "named_fact") and not has(tokens, "role")
    is_a_claim = odds[0]["claim"] >= _SURE_OF_A_CLAIM or adds_a_fact
    is_likely = is_a_claim or any(o >= _SURE_OF_AN_OPENING for o in openings)
    # How likely a claim is, if the line can only be meant for the computers.
    alone = as_a_whole = 0.0
    if scene.is_to_computers and has(tokens, "role", *DEEDS):
        as_a_whole = max(classify_alone(part, language)["claim"] for part in parts[:_MOST_TRIES])
        opening = next(_openings(tokens, sentences), None)
        alone = max(as_a_whole, classify_alone(opening, language)["claim"] if opening else 0)
        if language == ENGLISH and not (adds_a_fact or _is_first_person(tokens)):
            # "Masons, are you with me?" looks like a claim only to a reader of groups.
            is_likely = is_likely and alone >= _SURE_OF_A_CLAIM
    if is_likely or alone >= _SURE_OF_A_CLAIM:
        read = _claim_in_talk(tokens, scene)
        if isinstance(read, HeardClaim) and scene.is_to_computers and scene.standing:
            # Whoever has claimed, and now names another role, is more often arguing.
            is_new = read.story.role != scene.standing.role
            argues = alone < _SURE_OF_A_CLAIM or as_a_whole < _LEAST_OF_A_NEW_CLAIM
            read = None if is_new and argues else read
        if isinstance(read, HeardClaim):
            return HeardClaim(read.story, _aside(tokens, language, scene))
        if read and (is_a_claim or (scene.is_to_computers and isinstance(read, Correction))):
            return read
        if alone >= _SURE_ENOUGH_TO_ASK and (asked := _which_card(tokens, scene)):
            return asked
    if scene.standing and odds[0]["withdraw"] >= _SURE_OF_A_CHANGE:
        return Withdrawal()
    if odds[0]["correct"] >= _SURE_OF_A_CHANGE and (corrected := read_correction(tokens, scene)):
        return corrected
    if scene.is_to_computers:
        return read_intents(tokens, sentences, language, scene)
    guesses = [(odd, kind, at) for at, each in enumerate(odds) for kind, odd in each.items()]
    is_meant = has(tokens, *OF_THE_GAME) and not scene.overheard
    least = _SURE_OF_THE_REST if is_meant else _SURE_OF_STRAY_TALK
    for odd, kind, at in sorted(guesses, reverse=True):
        if odd >= max(least, odds[at]["idle"]) and (talk := read_talk(kind, parts[at], scene)):
            return talk
    return None


def hear_claim(text: str, scene: Scene) -> HeardClaim | Correction | Withdrawal | Unclear:
    """For words that are surely meant as a claim, as those after /claim are."""
    if len(plain_words(text)) > MOST_WORDS:
        return Unclear(Unreadable.DOES_NOT_FIT)
    tokens, _ = tokens_of(text, scene)
    if has(tokens, "meant") and (corrected := read_correction(tokens, scene)):
        return corrected
    if scene.standing and has(tokens, "retract") and not has(tokens, "role", *DEEDS):
        return Withdrawal()
    return _claim(tokens, scene)


def warm_up(language: str) -> None:
    """Loads ahead of time what would make the first line in this language slow."""
    _ = NEWEST.shown_cards
    for each in (language, ENGLISH):
        _ = role_phrases(each), word_phrases(each), word_phrases(each, "marks"), classify([], each)
    classify_alone([], language)
    weighed(NAMES, {})


def _sentences(tokens: Sequence[Token]) -> list[Sequence[Token]]:
    ends = [at + 1 for at, token in enumerate(tokens) if token.has("stop")]
    found = (tokens[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return [each for each in found if not all(t.has("stop") for t in each)][:_MOST_SENTENCES]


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


def _which_card(tokens: Sequence[Token], scene: Scene) -> Unclear | None:
    """A first claim was surely meant, and could not be read. Each role in it is offered."""
    named = dict.fromkeys(token.value for token in tokens if token.has("role"))
    offered = tuple(Story(role=role) for role in named if role in scene.lineup.deck)
    is_worth_asking = offered and not scene.standing and not has(tokens, "retract", "if")
    return Unclear(Unreadable.NO_ROLE, offered[:MOST_CANDIDATES]) if is_worth_asking else None


def _is_first_person(tokens: Sequence[Token]) -> bool:
    """Whether a clause gives a role or a deed as the speaker's."""
    plain = (each for each in clauses_of(tokens) if not each.doubt)
    return any(each.own or (each.has("i") and each.has(*DEEDS)) for each in plain)


def _claim(tokens: Sequence[Token], scene: Scene) -> HeardClaim | Correction | Unclear:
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
    read = _claim(tokens, scene)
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
    tries = [each for each in ends if each >= end][:_MOST_TRIES]
    reads = (_claim(tokens[start:each], scene) for each in reversed(tries))
    return next((read for read in reads if isinstance(read, HeardClaim)), None)


def _aside(tokens: Sequence[Token], language: str, scene: Scene) -> HeardTalk | None:
    """What a claim goes on to say of somebody, as in "Villager. Chip is lying", or to ask."""
    *_, last = sentences = _sentences(tokens)
    asks = has(last, "ask", "asked", "if") or last[-1].text.endswith("?")  # "Right?" is a filler.
    if asks and len(sentences) > 1 and scene.is_to_computers:
        if has(last, "player") and not has(last, "i"):
            return likeliest_intent(last, language, scene)
        if asked := sure_intent(last, language, scene):
            return asked
    for clause in clauses_of(tokens)[:_MOST_SENTENCES]:
        if clause.has("player") and clause.has(*ASIDES):
            odds = classify(clause.tokens, language)
            kind = max(odds, key=odds.__getitem__)
            talk = odds[kind] >= _SURE_OF_THE_REST and read_talk(kind, clause.tokens, scene)
            if isinstance(talk, HeardRemark):
                return talk
    return None

"""Hears what a line of talk is: a claim, a question, a remark, or most often nothing."""

from collections.abc import Sequence
from dataclasses import replace

import regex

from bot.intake.reader.calls import called_together, greeted
from bot.intake.reader.claims_in_talk import claim_among, read_claim
from bot.intake.reader.classifier import ALONE, NAMES, classify, weighed
from bot.intake.reader.clauses import ASIDES, DEEDS, OF_THE_GAME, clauses_of, has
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
from engine.rulesets import NEWEST

# How sure the classifier must be.
_SURE_OF_A_CHANGE = 0.7
_SURE_OF_THE_REST = 0.4
_SURE_OF_STRAY_TALK = 0.6
"""Of a line that is overheard, or has no word of the game."""
_MOST_SENTENCES = 5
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
    if claim := claim_among(tokens, sentences, language, scene, odds[0]["claim"]):
        if isinstance(claim, HeardClaim):
            return HeardClaim(claim.story, _aside(tokens, language, scene))
        return claim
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
    return _of_a_computer(tokens, language, scene) if scene.is_only_person else None


def _of_a_computer(tokens: Sequence[Token], language: str, scene: Scene) -> HeardTalk | None:
    """In a group the only player may talk to onlookers, but not if they judge or ask a computer."""
    if language != ENGLISH or not has(tokens, "player") or any(token.rival for token in tokens):
        return None
    match talk := sure_intent(tokens, language, scene):
        case HeardRemark(kind="accuse" | "vouch" | "intend" | "tie", players=(_, *_)):
            return talk
        case HeardQuestion(to=str()):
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
    return read_claim(tokens, scene)


def warm_up(language: str, *, alone: bool) -> None:
    """Loads ahead of time what would make the first line slow. `alone`: among computers only."""
    _ = NEWEST.shown_cards
    for each in (language, ENGLISH):
        _ = role_phrases(each), word_phrases(each), word_phrases(each, "marks"), classify([], each)
    if alone:
        _ = weighed(ALONE, {}), weighed(NAMES, {})


def _sentences(tokens: Sequence[Token]) -> list[Sequence[Token]]:
    ends = [at + 1 for at, token in enumerate(tokens) if token.has("stop")]
    found = (tokens[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return [each for each in found if not all(t.has("stop") for t in each)][:_MOST_SENTENCES]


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

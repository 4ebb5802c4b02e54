"""What the only person at a table wants of the computers. Nearly every line wants something.

Where that is in doubt it is a question, since a wrong one puts no words in the speaker's mouth.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from bot.intake.reader.calls import split_call
from bot.intake.reader.classifier import SUBJECTS, classify_alone, subject_of
from bot.intake.reader.clauses import DEEDS, OF_THE_GAME, OTHERS, Clause, has
from bot.intake.reader.heard import HeardQuestion, HeardRemark, RemarkKind, Scene, Several
from bot.intake.reader.judgements import read_judgement
from bot.intake.reader.lexicon import Token
from bot.intake.reader.names import named_in
from bot.intake.reader.talk import (
    OF_THEIR_NIGHT,
    QUESTIONS,
    read_talk,
    role_behind,
)
from bot.locales import ENGLISH
from engine.game.statements import OF_A_PLAYER, QuestionKind

_SURE_OF_A_REMARK = 0.45
_SURE_OF_A_QUESTION = 0.2
_SURE_OF_THE_LIKELIEST = 0.2
"""In English, which has examples enough for the likeliest kind to be right even then."""
_SURE_OF_BANTER = 0.55
_SURELY_BANTER = 0.9
_SURE_OF_A_PART = 0.6
_MOST_INTENTS = 2
_MOST_OF_A_SHORT_LINE = 6
"""Tokens. Rules read such a line better than weights do."""
_OF_A_PLAYER = (*OF_A_PLAYER, "saw", "whom", "why", "opinion", "fits", "recap", "seats")
_ENDS_ON_IT = ("opinion", *OF_A_PLAYER)
"""A guess ends on its point: "If Ben is honest, Cy has it" is about Cy."""
_BLAME = ("accuse", "intend")
_OF_NAMES = ("accuse", "vouch", "intend", "holds", "tie")
_OF_NO_ROLE = ("dealt", "did", "saw", "whom", "vote", "silent", "center", "omen", "trusted")

HeardTalk = HeardQuestion | HeardRemark


def read_intents(
    tokens: Sequence[Token], sentences: Sequence[Sequence[Token]], language: str, scene: Scene
) -> HeardTalk | Several | None:
    """Of the sentences that stand by themselves, or else of the whole line."""
    if not sentences or any(token.rival for token in tokens):
        return None
    if asked := _passed_on(tokens):
        return asked
    parts = [part for part in sentences if len(sentences) > 1 and has(part, "player")]
    found = dict.fromkeys(sure_intent(part, language, scene) for part in parts)
    several = [talk for talk in found if talk][-_MOST_INTENTS:]
    if len(several) > 1 and not _are_one_point(*several):
        return Several(tuple(several))
    return _only_question(tokens, sentences, language, scene) or likeliest_intent(
        tokens, language, scene
    )


def _are_one_point(first: HeardTalk, second: HeardTalk) -> bool:
    """As in "I'm voting Ben. Cy, vote with me" and "Ben is odd. But don't vote Ben"."""
    if not (isinstance(first, HeardRemark) and isinstance(second, HeardRemark)):
        return False
    return first.kind == second.kind == "intend" or first.players == second.players


def _only_question(
    tokens: Sequence[Token], sentences: Sequence[Sequence[Token]], language: str, scene: Scene
) -> HeardTalk | None:
    """As in "Why me? Nobody else claims the Seer", where the rest only gives a reason."""
    asked = [each for each in sentences if each[-1].text.endswith("?")]
    if language != ENGLISH or len(sentences) < 2 or len(asked) != 1:
        return None
    talk = None if has(tokens, "player") else sure_intent(asked[0], language, scene)
    return talk if isinstance(talk, HeardQuestion) else None


def sure_intent(tokens: Sequence[Token], language: str, scene: Scene) -> HeardTalk | None:
    odds = classify_alone(tokens, language)
    kind = max(odds, key=odds.__getitem__)
    # "Ben is lying, so vote for him" is both, and no less clear for that.
    sure = sum(odds[each] for each in _BLAME) if kind in _BLAME else odds[kind]
    return _read(kind, tokens, language, scene) if sure >= _SURE_OF_A_PART else None


def likeliest_intent(tokens: Sequence[Token], language: str, scene: Scene) -> HeardTalk | None:
    odds = classify_alone(tokens, language)
    called, rest = split_call(tokens, loosely=True)
    is_of_the_game = has(rest, *OF_THE_GAME)
    is_banter = odds["idle"] >= (_SURELY_BANTER if is_of_the_game else _SURE_OF_BANTER)
    if is_banter and not (is_of_the_game and has(rest, "role", "player", "asked")):
        is_put = called and has(rest, "ask", "asked") and has(rest, "you")
        return HeardQuestion("opinion", called, says_you=True, unclear=True) if is_put else None
    for kind in sorted(odds, key=odds.__getitem__, reverse=True):
        least = _SURE_OF_A_QUESTION if kind in (*QUESTIONS, "motive") else _SURE_OF_A_REMARK
        if language == ENGLISH and odds[kind] == max(odds.values()):
            least = min(least, _SURE_OF_THE_LIKELIEST)
        if odds[kind] >= least and (talk := _read(kind, tokens, language, scene)):
            return talk
    if not (is_of_the_game or has(rest, "player", "ask", "asked", "you", "me")):
        return None
    # An argument about what somebody did is met with what the board says of their story.
    argues = language == ENGLISH and has(rest, "player") and has(rest, *DEEDS)
    return _question("fits" if argues else "opinion", tokens, language, scene)


def _read(kind: str, tokens: Sequence[Token], language: str, scene: Scene) -> HeardTalk | None:
    if kind in (*QUESTIONS, "motive"):
        return _question(kind, tokens, language, scene)
    is_long = language == ENGLISH and len(tokens) > _MOST_OF_A_SHORT_LINE
    if is_long and kind in _OF_NAMES and (has(tokens, "player") or kind == "holds"):
        return read_judgement(cast(RemarkKind, kind), tokens, scene)
    if kind in ("accuse", "vouch") and has(tokens, "role") and not has(tokens, *OTHERS):
        return None  # "That Seer claim smells" is not about whoever spoke last.
    # "Ben is lying?" and "why should nobody die" take no side.
    opens_a_question = has(split_call(tokens, loosely=True)[1][:1], "ask") and kind != "deny"
    asks = opens_a_question or (has(tokens[-1:], "asked") and kind not in ("circle", "ready"))
    return None if asks and kind != "tie" else read_talk(kind, tokens, scene)


def _question(kind: str, tokens: Sequence[Token], language: str, scene: Scene) -> HeardTalk | None:
    called, rest = split_call(tokens, loosely=True)
    named = list(dict.fromkeys(Clause(rest).values("player")))[:: -1 if kind in _ENDS_ON_IT else 1]
    if language == ENGLISH and has(tokens, "player"):
        called, ranked, _ = named_in(tokens, kind)
        opener, *after = (token for token in tokens if token.tags != {"filler"})
        if not called and opener.has("player") and has(after[:2], "you"):
            called, ranked = opener.value, tuple(p for p in ranked if p != opener.value)
        named, rest = (
            list(ranked),
            [t for t in tokens if t.tags != {"filler"} and t.value != called],
        )
    said, to = Clause(rest), called or scene.you
    role = next(iter(said.values("role")), "")
    subject, player = "", None
    if kind in (*_OF_A_PLAYER, "rule"):
        subject = subject_of(kind, tokens, language, _subjects(kind, tokens, said))
    is_theirs = kind in (*OF_THEIR_NIGHT, "motive") and not (said.has("you") or scene.you)
    if not called and named and (is_theirs or subject in ("me", "you")):
        to = named.pop(0)  # "What did Ben see?" is for Ben to answer.
    if subject == "me":
        player = scene.speaker
    elif subject == "them" or (kind == "opinion" and len(named) == 1 and not subject):
        player = next(iter(named), None)
        if not player and said.has("he") and kind != "saw" and scene.he != to:
            player = scene.he
        if called and not (player or role or said.has("he")):
            to, player = scene.you, called
    if to == scene.speaker or (kind in ("are_you", "who_is") and not role):
        return None
    if kind == "motive":
        return HeardQuestion("why", to, of_their="deed", says_you=True)
    if kind == "rule":
        own = scene.standing.role if scene.standing and subject == "me" else ""
        role = role or role_behind(said, scene) or own
    elif player or subject == "you" or (kind == "opinion" and not subject):
        role = ""
    return HeardQuestion(
        cast(QuestionKind, kind),
        to,
        player if kind in _OF_A_PLAYER else None,
        "" if kind in _OF_NO_ROLE else role,
        of_their="self" if subject == "you" and kind != "rule" else "",
        says_you=said.has("you") and not _says_you_all(rest),
    )


def _says_you_all(tokens: Sequence[Token]) -> bool:
    return any(one.has("you") and after.has("both") for one, after in pairwise(tokens))


def _subjects(kind: str, tokens: Sequence[Token], said: Clause) -> list[str]:
    """Whom the question could be about. `said` lacks the name of whoever is spoken to."""
    # A phrase such as "can back me" has no tag for the person in it.
    of_me = said.has("i", "me") or any({"i", "me", "my"} & {*t.text.split()} for t in tokens)
    is_bare = not (of_me or said.has("you", "ask"))  # The name in "Ben claimed?" calls nobody.
    of_another = said.has("you", "player") or kind == "proof"
    could_be = {
        "": kind in ("opinion", "saw") or not (kind in OF_A_PLAYER or said.has("player")),
        "me": of_me,
        "you": kind != "moved" and said.has("you") if of_me else of_another,
        "them": said.has("player", "he", "role") or (is_bare and has(tokens, "player")),
    }
    return [subject for subject in SUBJECTS if could_be[subject]] or [""]


def _passed_on(tokens: Sequence[Token]) -> HeardQuestion | None:
    """As in "Ben?", "and Ben?", "you too, Ben" and "what about you"."""
    said = Clause(tokens)
    named, *others = said.values("player") or [""]
    goes_on = said.has("and", "meet") or (said.has("whom") and said.has("at"))
    links = {"and", "meet", "ask", "whom", "at", "filler"} if goes_on else set()
    if others or not said.tags <= {"player", "you", "asked", "pause", "stop", *links}:
        return None
    if goes_on and named and not said.has("you"):
        return HeardQuestion("opinion", player=named, again=True)
    is_put = (goes_on and said.has("you")) or (named and said.has("asked"))
    return HeardQuestion("opinion", named or None, says_you=True, again=True) if is_put else None

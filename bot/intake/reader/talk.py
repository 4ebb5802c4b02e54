"""Finds whom and what a question or a remark is about, once its kind is known."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal, cast, get_args

from bot.intake.reader.calls import split_call
from bot.intake.reader.clauses import (
    ASIDES,
    DEEDS,
    EDGE,
    PLAIN_REASONS,
    TENSES,
    Clause,
    clauses_of,
    first,
    has,
)
from bot.intake.reader.details import kinds_of
from bot.intake.reader.heard import HeardQuestion, HeardRemark, RemarkKind, Scene
from bot.intake.reader.lexicon import Token
from engine.game.statements import Grounds, QuestionKind
from engine.places import Player
from engine.rulesets import NEWEST
from engine.stories.outlines import outlines

QUESTIONS = get_args(QuestionKind)
OF_THEIR_NIGHT = ("are_you", "dealt", "did", "saw", "whom", "vote")


def read_talk(
    kind: str, tokens: Sequence[Token], scene: Scene
) -> HeardQuestion | HeardRemark | None:
    """None if the words lack what that kind needs."""
    if any(token.rival for token in tokens):
        return None
    called, rest = split_call(tokens, loosely=False)
    scene = scene._replace(you=called or scene.you)
    if kind in QUESTIONS:
        return _question(cast(QuestionKind, kind), Clause(rest), scene)
    return _remark(cast(RemarkKind, kind), rest, scene) if kind in get_args(RemarkKind) else None


def _question(kind: QuestionKind, said: Clause, scene: Scene) -> HeardQuestion | None:
    named, to = said.values("player"), scene.you
    role = next(iter(said.values("role")), "")
    if kind == "rule":
        role = role or role_behind(said, scene)
    elif asked := _personal(kind, said, scene):
        return None if asked.to == scene.speaker else asked
    subject = next((t for t in said.tokens if t.has("role", "player", "you", "i", "me")), EDGE)
    # "What did Ben see?" is for Ben to answer.
    if kind in OF_THEIR_NIGHT and named and not said.has("you") and not (to and kind == "whom"):
        to = named.pop(0)
    is_mine = kind == "moved" or said.has("me") or (kind == "why" and said.has("i"))
    player = next(iter(named), scene.speaker if is_mine else None)
    if kind == "moved" and subject.has("you") and not said.has("player", "me", "i"):
        player = to or player  # "Were you robbed?"
    if kind == "opinion" and not player and said.has("you") and said.has("trust", "blame"):
        role = ""  # "Which Villager do you doubt?" asks for a suspect.
    if kind == "opinion" and len(named) > 1 and said.has("ask", "asked"):
        player = None  # "Ben or Cy?" leaves the choice to whoever answers.
    if to == scene.speaker or (kind in ("are_you", "who_is") and not role):
        return None
    return HeardQuestion(
        kind,
        to,
        player if kind in ("saw", "whom", "moved", "why", "opinion") else None,
        role if kind in ("are_you", "who_is", "opinion", "rule") else "",
        says_you=said.has("you"),
    )


def _personal(kind: str, said: Clause, scene: Scene) -> HeardQuestion | None:
    """A question about the one who is asked: their mark, their motive or their honesty."""
    subject = next((t for t in said.tokens if t.has("player", "you", "i", "he", *DEEDS)), EDGE)
    to = subject.value if subject.has("player") else scene.you
    if kind == "why" and to and said.is_only("two", "ask", "stop", "asked"):
        return HeardQuestion("why", to, of_their="deed")  # "Why those two?"
    if subject is EDGE:
        return None
    if kind == "why" and subject.has("player", "you") and said.has(*DEEDS):
        return HeardQuestion("why", to, of_their="deed", says_you=True)
    if kind == "why" and subject.has("player") and said.has("maybe") and not said.has("you", "i"):
        return HeardQuestion("why", to, of_their="self")  # "Why would Ben say that?"
    of_a_mark = said.has("mark", "named_mark") and not said.has("look", "give", "me", "i")
    if kind in ("saw", "dealt", "are_you") and of_a_mark and not said.has("role"):
        return HeardQuestion("saw", to, of_their="self", says_you=True)
    if kind not in ("why", "opinion") or not said.has("you") or said.has("player", "me", "he"):
        return None
    if subject.has("i"):
        doubts = said.has("trust")  # "Why should I believe you?"
    elif kind == "why":
        doubts = said.has("blame", "role", "story", *PLAIN_REASONS) and not said.has("i", "nothing")
    else:
        doubts = said.has("be") and said.has("blame", "trust") and not said.has("ask", "i")
    if doubts or said.has("backing"):
        own: Literal["why", "opinion"] = "why" if kind == "why" else "opinion"
        return HeardQuestion(own, to, of_their="self", says_you=True)
    return None


def role_behind(said: Clause, scene: Scene) -> str:
    """A mark, a shield or an artifact is explained by the role that gives it."""
    lineup, marks = scene.lineup, said.values("named_mark")
    gifts = kinds_of(said) & {"shield", "gift"}
    for role in lineup.deck if marks or gifts else ():
        courses = () if lineup.rules.roles[role].copies else outlines(lineup, role)
        for detail in (detail for course in courses for detail in course.details):
            if detail.kind in gifts or (detail.kind == "mark" and detail.what in marks):
                return role
    return ""


def _remark(kind: RemarkKind, tokens: Sequence[Token], scene: Scene) -> HeardRemark | None:
    if kind == "ready":
        return HeardRemark("ready") if _says_ready(tokens) else None
    # "If I were a wolf, why..." and "If there are none, let's..." are how people argue.
    argues = kind == "intend" or (scene.is_to_computers and kind in ("deny", "circle"))
    if not argues and is_supposed(tokens):
        return None
    # "Both wolves may be in the center" proposes nothing.
    is_a_guess = has(tokens, "maybe", "said") and not has(tokens, "i", *ASIDES)
    if kind in ("circle", "holds") and scene.overheard and is_a_guess:
        return None
    if kind == "circle":
        return HeardRemark("circle")
    if kind == "deny":
        # A defence may name other cards as evidence.
        role = _role(Clause(tokens)) if len({*Clause(tokens).values("role")}) == 1 else ""
        return HeardRemark("deny", (scene.you,) if scene.you else (), role)
    clauses = clauses_of(tokens)
    telling = ("intend",) if kind == "intend" else ("blame", "trust", "now")
    # The clause that judges somebody, where another only gives the reason.
    verdict = max(clauses, key=lambda each: _weight(each, telling, scene), default=Clause(()))
    if _is_reported(verdict):
        return None
    if has(tokens, "player"):
        scene = scene._replace(he=None)
    players = _judged(verdict, scene) or _judged(Clause(tokens), scene)[:1]
    if not scene.overheard and _may_mislead(kind, verdict, Clause(tokens)):
        return None
    if kind == "vouch" and scene.overheard and not (players or has(tokens, "you")):
        return None  # "Agreed" may answer anybody.
    if kind == "tie":
        players = _judged(Clause(tokens), scene)
    elif kind == "holds" and _is_of_oneself(verdict):
        players = (scene.speaker,)
    role = _role(verdict) if kind in ("accuse", "holds") else ""
    if kind == "accuse" and role and NEWEST.roles[role].innocent:
        role = ""  # "Ben is no Seer" calls him nothing.
    # "I don't think Ben is a wolf" and "I'm not voting for Ben" are easily taken for the opposite.
    if verdict.has("not") and (role or kind == "intend"):
        return None
    counts = {"tie": (2,), "holds": (1,) if role else (), "intend": (0, 1)}.get(kind, (0, 1, 2))
    if len(players) not in counts or (scene.speaker in players and kind != "holds"):
        return None
    reason = reason_in(tokens, players, role) if kind in ("accuse", "intend") else None
    return HeardRemark(kind, players, role, reason)


def _may_mislead(kind: str, verdict: Clause, line: Clause) -> bool:
    """Whether the words may mean another player, or the opposite. A computer would take offence."""
    said = verdict if verdict.has("player", "you", "i") else line
    opener, second, *rest = [*(t for t in said.tokens if not t.has("and", "at")), EDGE, EDGE]
    if kind == "vouch":
        denies = has((second, *rest), "not") and not verdict.has("role", "blame")
        may_be_a_vote = opener.has("player") and second.has("intend")  # "Ben works for me"
        blames = verdict.has("blame") and not verdict.has("not")
        return denies or blames or may_be_a_vote or has(line.tokens[1:], "retract")
    if opener.has("player") and second.has(*DEEDS) and not said.has(*ASIDES):
        return kind == "accuse" or said.has("he")  # "Ben gave him a wolf" does not blame Ben.
    if kind not in ("accuse", "intend"):
        return False
    if any(a.has("not") and b.has("blame") for a, b in pairwise(verdict.tokens)):
        return True  # "Ben is not lying"
    if verdict.has("trust") and not verdict.has("not", "blame"):
        return True  # "I'll go with Ben" may be a vote, or take his side.
    others = set(line.values("player")).difference(verdict.values("player"))
    return bool(others) and not verdict.has("blame", "intend", "role", *PLAIN_REASONS)


def _is_of_oneself(clause: Clause) -> bool:
    """As in "I'm the wolf now" and "I ended up with Ben's wolf"."""
    names_another = clause.has("player", "you") and not (
        has(clause.tokens[:1], "i") and has(clause.tokens[1:2], *TENSES)
    )
    return clause.has("i", "me") and not (clause.has("maybe") or names_another)


def _says_ready(tokens: Sequence[Token]) -> bool:
    """This remark takes effect, so it needs a word that means it, and none that may be a name."""
    if not has(tokens, "ready") or has(tokens, "not", "player", "role", "if", "he", "you"):
        return False
    last = max(at for at, token in enumerate(tokens) if token.has("ready"))
    return not any(token.tags == {"unknown"} for token in tokens[last + 1 :])


def is_supposed(tokens: Sequence[Token]) -> bool:
    """With a pause after it, the word may be another: the Spanish "sí," is "yes,"."""
    opening = [token for token in tokens if not token.has("and", "then", "but")]
    return has(opening[:1], "if") and not has(opening[1:2], "pause")


def _is_reported(clause: Clause) -> bool:
    """As in "Ben thinks Cy is a wolf", where the speaker judges neither."""
    for at, token in enumerate(clause.tokens):
        if token.has("said") and has(clause.tokens[:at][-1:], "player"):
            return has(clause.tokens[at + 1 :], "player")
    return False


def _weight(clause: Clause, telling: Sequence[str], scene: Scene) -> tuple[bool, ...]:
    monstrous = any(scene.lineup.rules.roles[role].monster for role in clause.values("role"))
    judges = clause.has(*telling)
    return judges or monstrous, clause.has("player", "you"), judges, clause.has("role")


def _role(clause: Clause) -> str:
    return next(reversed(clause.values("role")), "")


def _judged(clause: Clause, scene: Scene) -> tuple[Player, ...]:
    """The first who is named, and those who are listed with them."""
    players: list[Player] = []
    for at, token in enumerate(clause.tokens):
        is_you = token.has("you") and (
            not clause.has("player") or first(clause.tokens[at + 1 :]).has("and")
        )
        player = token.value if token.has("player") else scene.you if is_you else None
        listed = has(
            clause.tokens[max(at - 2, 0) : at], "and", "player", "maybe", "with", "two", "one"
        )
        if player and ((listed and not has(clause.tokens[:at][-1:], "not")) or not players):
            players.append(player)
    unnamed = scene.he if clause.has("he") else scene.you
    return tuple(dict.fromkeys(players or filter(None, [unnamed])))


def reason_in(tokens: Sequence[Token], accused: Sequence[Player], role: str) -> Grounds | None:
    other = next((t.value for t in tokens if t.has("player") and t.value not in accused), "")
    for kind in PLAIN_REASONS:
        if has(tokens, kind):
            card = _role(Clause(tokens)) if kind in ("same_card", "confessed") else ""
            return Grounds(kind=kind, player=other, card=card)
    if has(tokens, "swap", "rob") and other:
        return Grounds(kind="got_card", player=other)
    return Grounds(kind="saw_card", card=role) if role and has(tokens, "look") else None

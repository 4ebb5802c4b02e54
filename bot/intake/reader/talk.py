"""Finds whom and what a question or a remark is about, once its kind is known."""

from collections.abc import Sequence
from typing import get_args, get_type_hints

from bot.intake.reader.clauses import BREAKS, DEEDS, Clause, clauses_of, first, has
from bot.intake.reader.heard import Question, Remark, Scene
from bot.intake.reader.lexicon import Token
from engine.game.statements import Grounds
from engine.places import Player
from engine.rulesets import NEWEST

_QUESTIONS = get_args(get_type_hints(Question)["kind"])
_REMARKS = get_args(get_type_hints(Remark)["kind"])
_OF_THEIR_NIGHT = ("are_you", "dealt", "did", "saw", "whom", "vote")
_PLAIN_REASONS = ("silent", "changed_story", "contradicts", "same_card", "confessed")


def read_talk(kind: str, tokens: Sequence[Token], scene: Scene) -> Question | Remark | None:
    """None if the words lack what that kind needs."""
    if any(token.rival for token in tokens):
        return None
    called, rest = _called([token for token in tokens if token.tags != {"filler"}])
    scene = scene._replace(you=called or scene.you)
    if kind in _QUESTIONS:
        return _question(kind, Clause(rest), scene)
    return _remark(kind, rest, scene) if kind in _REMARKS else None


def _called(tokens: Sequence[Token]) -> tuple[Player | None, Sequence[Token]]:
    """Who is spoken to, as in "Ben, why?" and "ben did you rob me", and the other tokens."""
    words = [at for at, token in enumerate(tokens) if not token.has(*BREAKS, "and")]
    for at, step in ((words[0], 1), (words[-1], -1)) if len(words) > 1 else ():
        beside = tokens[at + step]
        is_object = step < 0 and beside.has("and", "with", "at", "be", "trust", "intend", *DEEDS)
        to_you = has(tokens, "you") and not is_object and not beside.has("and")
        asks = step > 0 and beside.has("ask")
        if tokens[at].has("player") and (to_you or asks or beside.has("pause")):
            return tokens[at].value, [*tokens[:at], *tokens[at + 1 :]]
    return None, tokens


def _question(kind: str, said: Clause, scene: Scene) -> Question | None:
    named, to = said.values("player"), scene.you
    role = next(iter(said.values("role")), "")
    # "What did Ben see?" is for Ben to answer.
    if kind in _OF_THEIR_NIGHT and named and not said.has("you") and not (to and kind == "whom"):
        to = named.pop(0)
    is_mine = kind == "moved" or said.has("me") or (kind == "why" and said.has("i"))
    player = next(iter(named), scene.speaker if is_mine else None)
    if to == scene.speaker or (kind in ("are_you", "who_is") and not role):
        return None
    return Question(
        next(each for each in _QUESTIONS if each == kind),
        to,
        player if kind in ("saw", "whom", "moved", "why", "opinion") else None,
        role if kind in ("are_you", "who_is", "opinion", "rule") else "",
    )


def _remark(kind: str, tokens: Sequence[Token], scene: Scene) -> Remark | None:
    if kind in ("circle", "ready"):
        return Remark("circle" if kind == "circle" else "ready")
    if kind == "deny":
        return Remark("deny", (scene.you,) if scene.you else (), _role(Clause(tokens)))
    clauses = clauses_of(tokens)
    telling = ("intend",) if kind == "intend" else ("blame", "trust", "now")
    # The clause that judges somebody, where another only gives the reason.
    verdict = max(clauses, key=lambda each: _weight(each, telling, scene), default=Clause(()))
    players = _judged(verdict, scene) or _judged(Clause(tokens), scene)[:1]
    if kind == "tie":
        players = _judged(Clause(tokens), scene)
    elif kind == "holds" and verdict.has("i", "me") and not verdict.has("player", "you", "maybe"):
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
    reason = _reason(tokens, players, role) if kind in ("accuse", "intend") else None
    return Remark(next(each for each in _REMARKS if each == kind), players, role, reason)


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
        if player and (listed or not players):
            players.append(player)
    if not players and scene.you and not clause.has("he"):
        return (scene.you,)
    return tuple(dict.fromkeys(players))


def _reason(tokens: Sequence[Token], accused: Sequence[Player], role: str) -> Grounds | None:
    other = next((t.value for t in tokens if t.has("player") and t.value not in accused), "")
    for kind in _PLAIN_REASONS:
        if has(tokens, kind):
            card = _role(Clause(tokens)) if kind in ("same_card", "confessed") else ""
            return Grounds(kind=kind, player=other, card=card)
    if has(tokens, "swap", "rob") and other:
        return Grounds(kind="got_card", player=other)
    return Grounds(kind="saw_card", card=role) if role and has(tokens, "look") else None

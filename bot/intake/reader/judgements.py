"""Reads a long remark about the players whom an English line to the computers names."""

from collections.abc import Sequence
from itertools import pairwise

from bot.intake.reader.calls import split_call
from bot.intake.reader.classifier import runs_of, subject_of
from bot.intake.reader.clauses import ASIDES, DEEDS, EDGE, Clause, has
from bot.intake.reader.heard import HeardQuestion, HeardRemark, RemarkKind, Scene
from bot.intake.reader.lexicon import Token
from bot.intake.reader.names import MOST_PLAYERS, Named, named_in
from bot.intake.reader.talk import is_supposed, read_talk, reason_in
from bot.locales import ENGLISH
from engine.places import Places, Player
from engine.rulesets import NEWEST

_REACH_OF_NOT = 4
"""How many tokens may lie between a "not" and what it denies."""


def read_judgement(
    kind: RemarkKind, tokens: Sequence[Token], scene: Scene
) -> HeardQuestion | HeardRemark | None:
    """None if the words do not bear that kind out."""
    in_order = dict.fromkeys(Clause(tokens).values("player"))
    if len(in_order) > MOST_PLAYERS:
        return None
    named = named_in(tokens, kind)
    if kind == "holds":
        return _holding(tokens, named, scene)
    if kind == "tie":
        pair = tuple(player for player in in_order if player in named.ranked[:2])
        return HeardRemark(kind, pair) if len(pair) == 2 else None
    players = named.ranked[:1] if kind == "intend" else _one_or_two(tokens, named)
    # "Ben is lying?" takes no side.
    is_asked = has(tokens[-1:], "asked") and len(runs_of(tokens)) == 1 and kind != "intend"
    if is_asked or not players or scene.speaker in players:
        return None
    if _says_otherwise(kind, tokens, players[0]):
        return None
    role = _role_of(tokens, players[0]) if kind == "accuse" else ""
    role = "" if role and NEWEST.roles[role].innocent else role
    reason = None if kind == "vouch" else reason_in(tokens, players, role)
    return HeardRemark(kind, players, role, reason)


def _one_or_two(tokens: Sequence[Token], named: Named) -> Places:
    """Two are listed, as in "Ben and Cy" or "Ben or Cy", or each has a judgement of their own."""
    line = [EDGE, *tokens, EDGE]
    for at in range(len(line) - 4):
        before, one, link, other, after = line[at : at + 5]
        if before.has(*ASIDES, *DEEDS) and after.has("be", *DEEDS):
            continue  # "I trust Ben and Cy is lying"
        pair = tuple(dict.fromkeys(each.value for each in (one, other) if each.has("player")))
        is_list = len(pair) == 2 and (link.has("and", "maybe") or link.text == "/")
        if is_list and not {*pair}.isdisjoint(named.ranked[:1]):
            return pair
    judged = [Clause(run).values("player") for run in runs_of(tokens) if has(run, "blame", "trust")]
    are_both = len(named.meant) == 2 and all([player] in judged for player in named.meant)
    return named.meant if are_both else named.ranked[:1]


def _says_otherwise(kind: str, tokens: Sequence[Token], player: Player) -> bool:
    """Whether the words beside a name are reported, or plainly mean the opposite of this kind."""
    run, at = _last_mention(tokens, player)
    if has(run[:at], "said") and not has(run[:at], "player"):
        return True  # "I never said that Ben is the wolf"
    others = [each for each, t in enumerate(run) if t.has("player") and t.value != player]
    start = max((each + 1 for each in others if each < at), default=0)
    end = min((each for each in others if each > at), default=len(run))
    is_against = {
        run[each].has("intend", "blame") != _is_denied(run, each)
        for each in range(start, end)
        if run[each].has("intend", "blame") != run[each].has("trust")
    }
    return is_against == {kind == "vouch"}


def _is_denied(run: Sequence[Token], at: int) -> bool:
    """By a "not" close before, or by "I don't think" from further away."""
    doubts = any(one.has("not") and then.has("maybe") for one, then in pairwise(run[:at]))
    return doubts or has(run[:at][-_REACH_OF_NOT:], "not")


def _last_mention(tokens: Sequence[Token], player: Player) -> tuple[Sequence[Token], int]:
    *_, last = (
        (run, at)
        for run in runs_of(tokens)
        for at, token in enumerate(run)
        if token.has("player") and token.value == player
    )
    return last


def _holding(
    tokens: Sequence[Token], named: Named, scene: Scene
) -> HeardQuestion | HeardRemark | None:
    """If it names no card, or only supposes or denies one, it is a question."""
    own_role = _role_of(tokens, None)
    could_be = {"me": bool(own_role) or not named.ranked, "them": bool(named.ranked)}
    if not (named.ranked or has(tokens, "i", "me")):
        return read_talk("holds", tokens, scene)
    among = [subject for subject in could_be if could_be[subject]]
    if subject_of("holds", tokens, ENGLISH, among) == "me":
        player, role = scene.speaker, own_role
        is_sure = not has(tokens, "said")
    else:
        player, roles = named.ranked[0], {*Clause(tokens).values("role")}
        role = _role_of(tokens, player) or (roles.pop() if len(roles) == 1 else "")
        run, at = _last_mention(tokens, player)
        is_sure = not has(run[: at + _REACH_OF_NOT], "not") and not has(run[:at], "said")
    if role and is_sure and not is_supposed(split_call(tokens, loosely=True)[1]):
        return HeardRemark("holds", (player,), role)
    return HeardQuestion("opinion" if role and NEWEST.roles[role].monster else "now", None, player)


def _role_of(tokens: Sequence[Token], player: Player | None) -> str:
    """The role that last comes right after a player, or for None, after "I"."""
    role, is_theirs = "", False
    for token, following in pairwise([*tokens, EDGE]):
        is_an_owner = "'s" in token.typed or (is_theirs and following.has("role"))
        if token.has("role") and is_theirs:
            role, is_theirs = token.value, False
        elif token.has("player") and not is_an_owner:
            is_theirs = token.value == player
        elif token.has("i", "me"):
            is_theirs = player is None
        elif token.has("stop", "not") or (token.has("said", "maybe") and not player):
            is_theirs = False
    return role

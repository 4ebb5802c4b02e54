"""Reads a long remark about the players whom an English line to the computers names."""

from collections.abc import Sequence

from bot.intake.reader.calls import split_call
from bot.intake.reader.classifier import runs_of, subject_of
from bot.intake.reader.clauses import Clause, has
from bot.intake.reader.heard import HeardQuestion, HeardRemark, RemarkKind, Scene
from bot.intake.reader.lexicon import Token
from bot.intake.reader.names import Named, named_in
from bot.intake.reader.talk import (
    is_supposed,
    read_talk,
    reason_in,
)
from bot.locales import ENGLISH
from engine.places import Places, Player
from engine.rulesets import NEWEST


def read_judgement(
    kind: RemarkKind, tokens: Sequence[Token], scene: Scene
) -> HeardQuestion | HeardRemark | None:
    """None if the words do not bear that kind out."""
    named = named_in(tokens, kind)
    if kind == "holds":
        return _holding(tokens, named, scene)
    players = named.ranked[:1] if kind == "intend" else _one_or_two(tokens, named)
    if kind == "tie":
        players = tuple(p for p in Clause(tokens).values("player") if p in named.ranked[:2])
        players = tuple(dict.fromkeys(players))
        return HeardRemark(kind, players) if len(players) == 2 else None
    # "Ben is lying?" takes no side.
    is_asked = has(tokens[-1:], "asked") and len(runs_of(tokens)) == 1 and kind != "intend"
    if (
        not players
        or scene.speaker in players
        or is_asked
        or _says_otherwise(kind, tokens, players[0])
    ):
        return None
    role = _role_of(tokens, players[0]) if kind == "accuse" else ""
    role = "" if role and NEWEST.roles[role].innocent else role
    return HeardRemark(
        kind, players, role, None if kind == "vouch" else reason_in(tokens, players, role)
    )


def _one_or_two(tokens: Sequence[Token], named: Named) -> Places:
    """Two are listed, as in "Ben and Cy" or "Ben or Cy", or each has a judgement of their own."""
    for one, link, other in zip(tokens, tokens[1:], tokens[2:], strict=False):
        pair = tuple(dict.fromkeys(each.value for each in (one, other) if each.has("player")))
        is_list = len(pair) == 2 and (link.has("and", "maybe") or link.text == "/")
        if is_list and not {*pair}.isdisjoint(named.ranked[:1]):
            return pair
    judged = [Clause(run).values("player") for run in runs_of(tokens) if has(run, "blame", "trust")]
    are_both = len(named.meant) == 2 and all([player] in judged for player in named.meant)
    return named.meant if are_both else named.ranked[:1]


def _says_otherwise(kind: str, tokens: Sequence[Token], player: Player) -> bool:
    """Whether the words beside a name are plainly the opposite, as "kill Ben" is of vouching."""
    runs = (Clause(run) for run in runs_of(tokens))
    *_, said = (each for each in runs if player in each.values("player"))
    is_against, is_for = said.has("intend", "blame"), said.has("trust")
    if said.has("not") or is_against == is_for or len({*said.values("player")}) > 1:
        return False
    return is_against == (kind == "vouch")


def _holding(
    tokens: Sequence[Token], named: Named, scene: Scene
) -> HeardQuestion | HeardRemark | None:
    """If it names no card, or only supposes one, it is a question."""
    could_be = {"me": has(tokens, "i", "me"), "them": bool(named.ranked)}
    if not (among := [subject for subject in could_be if could_be[subject]]):
        return read_talk("holds", tokens, scene)
    is_mine = subject_of("holds", tokens, ENGLISH, among) == "me"
    player = scene.speaker if is_mine else named.ranked[0]
    roles = Clause(tokens).values("role")
    role = _role_of(tokens, None if is_mine else player) or (
        roles[-1] if len({*roles}) == 1 else ""
    )
    if role and not is_supposed(split_call(tokens, loosely=True)[1]):
        return HeardRemark("holds", (player,), role)
    return HeardQuestion("opinion" if role and NEWEST.roles[role].monster else "now", None, player)


def _role_of(tokens: Sequence[Token], player: Player | None) -> str:
    """The role that last comes right after a player, or for None, after "I"."""
    role, is_theirs = "", False
    for token in tokens:
        if token.has("role") and is_theirs:
            role, is_theirs = token.value, False
        elif token.has("player") and "'s" not in token.typed:
            is_theirs = token.value == player
        elif token.has("i", "me"):
            is_theirs = player is None
        elif token.has("stop", "not"):
            is_theirs = False
    return role

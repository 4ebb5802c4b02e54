"""What a statement amounts to: whom it is about, and whom it blames."""

from collections.abc import Sequence

from engine.game.statements import Statement
from engine.game.view import View
from engine.places import Places, Player

_NO_BLAME = (
    "backed",
    "fits_mine",
    "undisputed",
    "unfounded",
    "holds_now",
    "no_monsters",
    "protects",
)


def asks_for_story(said: Statement) -> bool:
    """Whether a statement is a question that a claim would answer."""
    return said.kind == "ask" and (
        not said.question or said.question.kind in ("dealt", "did", "saw")
    )


def is_blame(view: View, said: Statement) -> bool:
    """Whether a statement says that its target should die."""
    if said.kind == "holds":
        return view.rules.roles[said.card].monster
    return said.kind in ("accuse", "intend") and said.target is not None


def is_judgement(said: Statement, computers: Places) -> bool:
    """Whether a statement gives an opinion, of which a person could then ask "Why?"."""
    if not said.reason or is_a_nod(said, computers):
        return False
    return bool(subjects_of(said)) or said.reason.kind == "no_monsters"


def is_a_nod(said: Statement, computers: Places) -> bool:
    """Whether one computer only lets another's story pass, which the table is not shown."""
    undisputed = said.reason is not None and said.reason.kind == "undisputed"
    return said.kind == "vouch" and said.target in computers and undisputed


def subjects_of(said: Statement) -> Places:
    """Whom a statement's reason is about."""
    if said.reply and said.kind in ("answer", "agree", "disagree"):
        return said.reply.players[-1:]
    retorts = said.reason and said.reason.kind in ("contradicts", "same_card")
    return (said.target,) if said.target and (said.kind != "deny" or retorts) else ()


def is_spare(said: Statement) -> bool:
    """Whether a vote is named only so that the others come out even."""
    reason = said.reason
    return reason is not None and reason.kind == "forces_tie" and said.target not in reason.players


def suspect_in(said: Statement) -> Player | None:
    """Whom a computer's line holds to be guilty. A spare vote and a guard's vote blame nobody."""
    reason = said.reason
    if not reason or reason.kind in _NO_BLAME or said.kind in ("claim", "ask", "vouch", "deny"):
        return None
    return next((p for p in subjects_of(said) if p != said.player and not is_spare(said)), None)


def suspects_named(statements: Sequence[Statement], player: Player) -> set[Player]:
    """Whom a computer suspects, to go by all that it has said."""
    named: set[Player] = set()
    vote = None
    for said in (each for each in statements if each.player == player and each.reason):
        if said.kind == "intend":
            if said.target and said.target == vote and not said.reply:
                continue  # A vote that is only repeated is not shown to the table.
            vote = said.target
        suspect = suspect_in(said)
        if said.reason and said.reason.kind == "forces_tie" and said.reason.players:
            named = set(said.reason.players)
        elif suspect and (said.kind == "accuse" or (said.reply and said.reply.also)):
            named.add(suspect)
        elif suspect and suspect not in named:
            named = {suspect}
        elif said.reason and said.reason.kind == "no_monsters":
            named = set()
    return named


def is_follow_up(said: Statement) -> bool:
    """Whether a speaker has confirmed their story to the whole table, or corrected a bait."""
    if said.kind == "deny":
        return said.target is None and bool(said.reason and said.reason.kind == "own_story")
    return bool(said.reason and said.reason.kind == "was_bait")

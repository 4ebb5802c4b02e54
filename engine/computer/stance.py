"""Where a computer stands in public. All its opinions come from here, so that they agree."""

from typing import NamedTuple

from engine.computer.discretion import allies_of
from engine.computer.hearing import hearing_of, since_last_story
from engine.computer.notes import Memory, company_of, notes_by_player, story_of
from engine.computer.voting import choose_vote
from engine.computer.worlds import World, public_worlds
from engine.game.view import View
from engine.places import Places, Player

CLEARED = 0.1
"""A player who is no likelier than this to be a monster."""


class Stance(NamedTuple):
    vote: Player | None
    """The vote that it names. None is the next seat, so that nobody dies."""
    suspects: Places
    """The chief one first."""
    worlds: list[World]
    """Those of the table's worlds in which its own claim is true. Empty if it is in haste."""
    tie: Places = ()
    """The two whom its vote is meant to tie."""
    protects: bool = False


def stance_of(view: View, memory: Memory) -> Stance:
    """One who is not of the village names the expected vote, unless it hits an ally."""
    me, card, notes, _ = memory
    hearing = hearing_of(view, closing=True)
    target, motive, plan, loyal = choose_vote(view, memory)
    spared = set() if loyal else company_of(notes) | allies_of(hearing.lineup, me, card, notes)
    protects = motive.kind == "protects"
    if not loyal and not protects and plan.votes[me] not in spared:
        target = plan.votes[me]
    everyones = public_worlds(hearing)
    worlds = [each for each in everyones if each.dealt[me] == view.claims[me].role] or everyones
    as_planned = protects or target == plan.votes[me]
    suspects = [] if protects else [target]
    if as_planned and target not in plan.condemned and me not in plan.condemned:
        suspects = []
    if as_planned:
        suspects += [p for p in plan.condemned if p not in (me, target) and p not in spared]
    if len(suspects) > 1:
        suspects = _in_line_with_confession(view, me, suspects, worlds)
    if not suspects and plan.condemned and not protects:
        return Stance(target, (target,), worlds)
    if suspects:
        suspects += [player for player in _accused_by(view, me) if player not in suspects]
    ties = as_planned and len(plan.condemned) > 1 and set(plan.condemned) <= set(suspects)
    vote = target if protects or suspects else None
    return Stance(vote, tuple(suspects), worlds, plan.condemned if ties else (), protects)


def _in_line_with_confession(
    view: View, me: Player, suspects: list[Player], worlds: list[World]
) -> list[Player]:
    """The table may doubt a confession, but its teller cannot suspect one whom it clears."""
    story = view.claims[me]
    if not view.rules.roles[story.role].monster:
        return suspects
    true = [w for w in worlds if story_of(me, w.dealt[me], notes_by_player(w.night)[me]) == story]
    least = CLEARED * sum(world.weight for world in true)
    left = [p for p in suspects if sum(w.weight for w in true if w.roles[p].monster) > least]
    return left or suspects


def _accused_by(view: View, me: Player) -> list[Player]:
    since = since_last_story(view.statements)
    return [s.target for s in since if (s.player, s.kind) == (me, "accuse") and s.target]

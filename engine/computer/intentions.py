"""What has been said of the vote: who means to vote for whom, and whom people want dead."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.computer.board import movers_of
from engine.computer.hearing import clashes_in, hearing_of, news_in, stories_in
from engine.computer.tonight import tonight_of
from engine.game.statements import Statement
from engine.game.view import View
from engine.places import Places, Player

_SWAYING = ("intend", "accuse", "holds", "tie", "unsaid")
"""After a person's statement of one of these kinds, a computer names its vote afresh."""
# How much more often the village must win by another plan, for a person's to be turned down.
_WITHOUT_A_REASON = 0.06
_WITH_A_GOOD_REASON = 0.12


def intentions_in(statements: Sequence[Statement]) -> dict[Player, Player | None]:
    return {said.player: said.target for said in statements if said.kind == "intend"}


def standing_intention(
    statements: Sequence[Statement], player: Player, computers: Places
) -> Statement | None:
    """The vote that a player named, unless a new story or a person's proposal has come since."""
    news = news_in(statements).values()
    for index in reversed(range(len(statements))):
        said = statements[index]
        if said.kind == "intend" and said.player == player:
            return said
        if said.kind in _SWAYING and said.player not in computers:
            break
        if said.story and index in news:
            break
    return None


def next_seat(seats: Places, player: Player) -> Player:
    """Whom a player votes for in a circle, in which nobody gets two votes and so nobody dies."""
    return seats[(seats.index(player) + 1) % len(seats)]


def promises_in(view: View) -> tuple[tuple[Player, Player], ...]:
    """The votes that people have named, or failing that, whom they last wanted dead."""
    implied: dict[Player, Player | None] = {
        said.player: said.second if said.target == said.player else said.target
        for said in view.statements
        if said.kind in ("accuse", "tie")
    }
    return tuple(
        (player, target or next_seat(view.players, player))
        for player, target in (implied | intentions_in(view.statements)).items()
        if player not in view.computers
    )


class Motion(NamedTuple):
    """Who should die, in a person's opinion."""

    condemned: frozenset[Player]
    weight: float
    """What a plan gains by meeting it, as a chance to win."""

    def is_met_by(self, condemned: Places) -> bool:
        return self.condemned.issubset(condemned) if self.condemned else not condemned


def motions_in(view: View) -> tuple[Motion, ...]:
    """Each person's latest. One whose reason the board refutes counts for nothing."""
    latest: dict[Player, tuple[Statement, Motion]] = {}
    for said in view.statements:
        if said.player in view.computers or said.kind not in ("accuse", "intend", "tie", "holds"):
            continue
        if said.kind == "holds" and not view.rules.roles[said.card].monster:
            continue
        condemned = frozenset(filter(None, (said.target, said.second)))
        before = latest.get(said.player)
        if before and said.kind == before[0].kind == "accuse" and said.at == before[0].at:
            condemned |= before[1].condemned
        weight = _WITHOUT_A_REASON
        if said.reason and said.reason.kind != "saw_card":
            weight = _WITH_A_GOOD_REASON if holds_up(view, said) else 0
        latest[said.player] = said, Motion(condemned, weight / len(view.people))
    return tuple(motion for _, motion in latest.values())


def holds_up(view: View, said: Statement) -> bool:
    """False if the reason for a blame could be read off the board, and is not there."""
    hearing = hearing_of(view)
    stories = stories_in(hearing)
    story = stories.get(said.target or "")
    match said.reason and said.reason.kind:
        case "silent":
            return story is None
        case "changed_story":
            return len({told for by, told in view.all_claims if by == said.target}) > 1
        case "contradicts" | "same_card" | "impossible":
            return any(said.target in clash.players for clash in clashes_in(hearing))
        case "confessed":
            cards = (story.role, *story.faces) if story else ()
            return any(map(tonight_of(hearing.lineup).is_guilty, cards))
        case "got_card":
            took = story and any(detail.kind == "take" for detail in story.details)
            return bool(took or movers_of(stories, said.target or "", view.announcements))
    return True

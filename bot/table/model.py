"""A game as one viewer has it before them. Every front end draws this, and nothing else."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from bot.table.actions import Action
from bot.table.offers import offered
from engine.game.claims import UNNAMED, Story
from engine.game.phase import Phase
from engine.game.statements import Statement
from engine.game.view import Secrets, View
from engine.places import Places, Player
from engine.stories.contradictions import Contradiction, contradictions
from engine.stories.telling import Lineup, Next, tell

A = TypeVar("A", bound=Action)


class Seat(NamedTuple):
    player: Player
    claim: Story | None
    """The one that stands."""
    former_role: str | None
    """The role that the player claimed last and claims no longer."""
    changed_story: bool
    """The claim that stands goes against an earlier one, and does not merely add to it."""


class Me(NamedTuple):
    """What only this viewer has."""

    secrets: Secrets
    seat: Seat
    picks: tuple[str, ...]
    step: Next | None
    """By day, what the story that they are building asks next. With no picks, that is a role."""
    challenges: tuple[Statement, ...]
    """What others have said to or against them."""


class Table(NamedTuple):
    view: View
    """The phase, the deck and the other plain facts."""
    seats: tuple[Seat, ...]
    warnings: tuple[Contradiction, ...]
    me: Me | None
    actions: tuple[Action, ...]
    """What the viewer can do now. With no viewer, all that anybody might."""

    @property
    def silent(self) -> Places:
        """Who has made no claim so far."""
        return tuple(seat.player for seat in self.seats if not (seat.claim or seat.former_role))

    def offers(self, *kinds: type[A]) -> list[A]:
        return [action for action in self.actions if isinstance(action, kinds)]


def table_of(view: View, picks: Sequence[str] = ()) -> Table:
    """`picks` are the steps so far of a story that the viewer is building."""
    told: dict[Player, list[Story]] = {player: [] for player in view.players}
    for player, story in view.all_claims:
        told[player].append(story)
    seats = {player: _seat(view, player, stories) for player, stories in told.items()}
    warnings = (
        contradictions(Lineup.of(view), view.claims, view.announcements) if view.claims else ()
    )
    me = view.secrets and _me(view, view.secrets, seats[view.secrets.player], tuple(picks))
    actions = offered(view, me.picks, me.step) if me else offered(view, (), None)
    return Table(view, tuple(seats.values()), tuple(warnings), me, tuple(actions))


def challenges(view: View, player: Player) -> tuple[Statement, ...]:
    return tuple(
        said
        for said in view.statements
        if said.target == player and said.kind in ("ask", "accuse", "intend")
    )


def _me(view: View, secrets: Secrets, seat: Seat, picks: tuple[str, ...]) -> Me:
    step = tell(Lineup.of(view), seat.player, picks).next if view.phase is Phase.DAY else None
    return Me(secrets, seat, picks, step, challenges(view, seat.player))


def _seat(view: View, player: Player, told: list[Story]) -> Seat:
    claim = view.claims.get(player)
    former_roles = [story.role for story in told if not claim or story.role != claim.role]
    changed = claim is not None and not all(_is_part_of(story, claim) for story in told)
    return Seat(player, claim, former_roles[-1] if former_roles else None, changed)


def _is_part_of(earlier: Story, later: Story) -> bool:
    settled = (
        each
        for each in earlier.details
        if each.kind != "own_mark" and (not each.at or (each.face and each.at[0] not in UNNAMED))
    )
    marks = earlier.own_mark and earlier.own_mark.what, later.own_mark and later.own_mark.what
    return (
        earlier.role == later.role
        and set(earlier.places) <= set(later.places)
        and Counter(earlier.faces) <= Counter(later.faces)
        and marks[0] in (None, marks[1])
        and set(settled) <= set(later.details)
    )

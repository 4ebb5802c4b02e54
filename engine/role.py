"""What a role declares, so that the rest of the engine never needs its name."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, TypeVar

from engine.teams import VILLAGE, Goal, Team


class RoleError(Exception):
    """A role's definition is incomplete, or its turn does what it did not declare."""

    def __init__(self, role: str, fault: str) -> None:
        super().__init__(f"the role {role!r} {fault}")


class Ability:
    """Something that a role does: a step of the night, or a part in the verdict."""

    lasting: ClassVar[bool] = False
    """The card's holder keeps it when a mark or a conversion makes them a monster."""


A = TypeVar("A", bound=Ability)


@dataclass(frozen=True, eq=False)
class Role:
    id: str
    team: Team = VILLAGE
    abilities: tuple[Ability, ...] = ()
    _: KW_ONLY
    monster: bool = False
    """It is what the village hunts, as a wolf is and a Minion is not."""
    variety_of: "Role | None" = None
    """For every monster of a team but one: that plain one, as the Werewolf is to other wolves."""
    passes_for_monster: bool = False
    """Its face has the effect of a monster's on whoever looks at it."""
    copies: bool = False
    """Its first question makes the player another role, whose turns they then take."""
    copies_as_dealt: bool = False
    """The copy wakes and is shown as if it had been dealt, whatever its steps' `copy` says."""

    key: str = ""
    """The letter that stands for it in a typed deck. Only the base game's roles have one."""
    in_box: int = 1
    all_or_none: bool = False
    """A deck has all of its cards in the box, or none."""
    moves_players_cards: bool = False
    """It can move another player's card, and players are warned of that."""
    needs_moving_cards: bool = False
    """A deck may have it only beside a role that moves players' cards."""
    extra_center: str | None = None
    """A card that lies in the fourth center place whenever this one is in the deck."""

    _by_kind: dict[type, Any] = field(default_factory=dict, init=False, repr=False)

    @property
    def innocent(self) -> bool:
        """On the team that hunts, and so with nothing to hide."""
        return self.team.goal is Goal.HUNT

    @property
    def plain(self) -> bool:
        """Like the Villager, it is innocent and does nothing."""
        return self.innocent and not self.abilities

    def having(self, kind: type[A]) -> tuple[A, ...]:
        if kind not in self._by_kind:
            self._by_kind[kind] = tuple(each for each in self.abilities if isinstance(each, kind))
        found: tuple[A, ...] = self._by_kind[kind]
        return found

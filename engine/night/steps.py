"""A step is one place in the wake order, and the turn that is taken there."""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from functools import cached_property

from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import Places, Player
from engine.role import Ability, Role
from engine.settings import Settings

Turn = Generator[Ask, Places, None]
"""Yields questions and gets their answers: nothing for a pass, or where no choice is legal."""

Moment = tuple[int, int]
"""A place in the wake order, and how many questions of the turn there have been answered."""

DAWN: Moment = (1000, 0)
NIGHTFALL = 0
"""The steps before this place in the wake order are the dusk."""


class Copy(Enum):
    """When a player who copied the role takes this turn."""

    AT_ONCE = auto()
    AFTER_ORIGINAL = auto()
    WITH_ORIGINAL = auto()
    """For turns that players take together."""


@dataclass(frozen=True, eq=False)
class Step(Ability):
    """All but `order` and `turn` is declared so that it is known before the cards are dealt.

    The night checks `asks` as it is played, and `rehearsal` checks everything at import.
    """

    order: int
    """Even, since a copy that follows the original takes the next number."""
    turn: Callable[[Night, Player], Turn | None]
    _: KW_ONLY
    asks: tuple[str, ...] = ()
    """The prompt of each question that the turn can yield."""
    asks_if: Callable[[Settings], bool] = lambda settings: True
    extra_answers: tuple[str, ...] = ()
    """What it offers to choose from, besides places."""
    shows: tuple[str, ...] = ()
    """What it can show other players as."""
    gives: Mapping[str, Role | None] = field(default_factory=dict)
    """Its artifacts, each with the role that it makes its holder score as."""
    needs: Fact = Fact.NOTHING
    """What its player learns of before the turn's last question, or the questions depend on."""
    reads: Fact = Fact.NOTHING
    """What its player learns of afterward, or in a turn with no question."""
    changes: Fact = Fact.NOTHING
    announces: bool = False
    """Later players know of the turn's effect before they choose."""
    copy: Copy = Copy.AT_ONCE
    wakes_everyone: bool = False
    """For a step that belongs to a variant, and to no role."""

    @cached_property
    def learns(self) -> Fact:
        return self.needs | self.reads | Fact.NEWS

    def question_count(self, settings: Settings) -> int:
        return len(self.asks) if self.asks_if(settings) else 0


def wake_order(roles: Iterable[Role], common: Iterable[Step] = ()) -> list[Step]:
    steps = {step for role in roles for step in role.having(Step)}
    return sorted(steps.union(common), key=lambda step: step.order)


def turns_of(card: Role, copied: Role | None = None) -> list[tuple[int, Step]]:
    """Each step of the player who was dealt a card, with its place in the wake order for them."""
    turns = [(step.order, step) for step in card.having(Step)]
    for step in copied.having(Step) if copied else ():
        if card.copies_as_dealt or step.copy is Copy.WITH_ORIGINAL:
            turns.append((step.order, step))
        else:
            turns.append((turns[0][0] if step.copy is Copy.AT_ONCE else step.order + 1, step))
    return turns

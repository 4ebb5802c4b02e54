"""One version of the rules, as a value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, product
from typing import Any

from engine.night.actions import Met, only
from engine.night.night import Night
from engine.night.play import Answerer, play
from engine.night.rounds import Round, plan_rounds
from engine.night.steps import DAWN, Moment, Step, wake_order
from engine.places import CENTER, CENTER_CARDS, Deck, Place, Places, Player
from engine.role import Role
from engine.rulesets.checks import check_roles
from engine.settings import Settings
from engine.teams import NO_TEAM, Team
from engine.verdict.stages import Stage
from engine.verdict.verdict import Verdict, settle


@dataclass(frozen=True, eq=False, repr=False)
class Ruleset:
    version: int
    roles: Mapping[str, Role]
    """By id. Their abilities are the steps of the night."""
    stages: tuple[Stage, ...]
    basic_decks: tuple[str, ...]
    """As keys, from the fewest players to the most."""
    max_players: int
    min_monsters: int
    """How many of a deck's cards must be monsters."""

    def __post_init__(self) -> None:
        check_roles(self.roles)

    def __repr__(self) -> str:
        return f"Ruleset({self.version})"

    def amended(self, *, roles: Iterable[Role] = (), **parts: Any) -> "Ruleset":
        """These rules with roles added or replaced, and with other parts replaced."""
        return replace(self, roles={**self.roles, **{role.id: role for role in roles}}, **parts)

    @cached_property
    def steps(self) -> list[Step]:
        return wake_order(self.roles.values())

    @cached_property
    def teams(self) -> tuple[Team, ...]:
        teams = dict.fromkeys(role.team for role in self.roles.values())
        return tuple(team for team in teams if team is not NO_TEAM)

    @cached_property
    def artifacts(self) -> dict[str, Role | None]:
        return {name: role for step in self.steps for name, role in step.gives.items()}

    @cached_property
    def shown_cards(self) -> dict[str, frozenset[str]]:
        """By what players are shown as: the roles that get them shown, if their role decides it."""
        shown: dict[str, set[str]] = {name: set() for step in self.steps for name in step.shows}
        for viewer, other in product(self.roles.values(), repeat=2):
            for step in viewer.having(Step):
                if step.shows:
                    night = Night(("a", "b"), {"a": viewer, "b": other}, Settings())
                    list(islice(step.turn(night, "a") or (), 1))
                    for meeting in only(Met, night.actions):
                        shown[meeting.shown_as].update([other.id] * ("b" in meeting.places))
        return {name: frozenset(cards) for name, cards in shown.items()}

    @cached_property
    def keys(self) -> dict[str, str]:
        return {role.key: role.id for role in self.roles.values() if role.key}

    @cached_property
    def basic(self) -> tuple[Deck, ...]:
        return tuple(map(self.from_keys, self.basic_decks))

    def from_keys(self, keys: str) -> Deck:
        """The keys of base roles, and then, after spaces, the ids of any others."""
        letters, *others = keys.split(" ")
        return self.in_wake_order((*(self.keys[key] for key in letters), *others))

    def in_wake_order(self, cards: Iterable[str]) -> Deck:
        return tuple(sorted(cards, key=self._wake_ranks.__getitem__))

    def extra_center(self, deck: Iterable[str]) -> Deck:
        return tuple(extra for card in deck if (extra := self.roles[card].extra_center))[:1]

    def center_places(self, deck: Deck) -> Places:
        return CENTER[: CENTER_CARDS + len(self.extra_center(deck))]

    def extra_answers(self, deck: Iterable[str]) -> tuple[str, ...]:
        steps = self._steps_of(frozenset(deck))
        return tuple(answer for step in steps for answer in step.extra_answers)

    def plan_rounds(self, deck: Deck, settings: Settings) -> tuple[Round, ...]:
        return plan_rounds([self.roles[card] for card in deck], settings)

    def play_night(
        self,
        seats: Places,
        dealt: Mapping[Place, str],
        settings: Settings,
        answer: Answerer,
        until: Moment = DAWN,
    ) -> Night:
        night = Night(seats, {place: self.roles[card] for place, card in dealt.items()}, settings)
        return play(night, self._steps_of(frozenset(dealt.values())), answer, until)

    def settle(self, night: Night, choices: Mapping[Player, Player]) -> Verdict:
        return settle(self.stages, night, choices)

    @lru_cache(maxsize=256)  # noqa: B019 - rulesets live as long as the process
    def _steps_of(self, cards: frozenset[str]) -> list[Step]:
        return wake_order(self.roles[card] for card in cards)

    @cached_property
    def _wake_ranks(self) -> dict[str, tuple[int, int]]:
        return {
            role.id: (max((step.order for step in role.having(Step)), default=DAWN[0]), listed)
            for listed, role in enumerate(self.roles.values())
        }

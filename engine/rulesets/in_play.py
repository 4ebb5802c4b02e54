"""The part of a ruleset that holds in one game, which follows from its cards."""

from collections.abc import Iterable, Mapping
from itertools import product, takewhile
from typing import NamedTuple

from engine.expansion import Variant
from engine.night.actions import NightAction, Proclaimed
from engine.night.marks import Mark
from engine.night.steps import Step, wake_order
from engine.omens import OmenRule, copy_key
from engine.role import Role
from engine.verdict.stages import Stage


class InPlay(NamedTuple):
    """The rules of a game with certain cards, with every variant that they bring in."""

    roles: Mapping[str, Role]
    steps: list[Step]
    stages: tuple[Stage, ...]
    marks: tuple[Mark, ...]
    omens: Mapping[str, OmenRule]
    """By key, a copy's own among them."""
    variants: tuple[Variant, ...]
    late_steps: tuple[Step, ...]
    """Those of `steps` whose omen is announced only at the end of the night, as the ripple is."""

    @property
    def late_omens(self) -> set[str]:
        """The keys of the late steps' omens."""
        return {step.omen for step in self.late_steps}

    def before_late_omens(self, actions: Iterable[NightAction]) -> tuple[NightAction, ...]:
        """The actions up to the announcement of the first late omen."""
        late = self.late_omens

        def is_early(action: NightAction) -> bool:
            return not (isinstance(action, Proclaimed) and action.key in late)

        return tuple(takewhile(is_early, actions))

    @property
    def first_mark(self) -> Mark | None:
        return self.marks[0] if self.marks else None


def in_play_with(
    cards: frozenset[str],
    all_roles: Mapping[str, Role],
    plain_stages: Iterable[Stage],
    all_variants: Iterable[Variant],
) -> InPlay:
    variants = tuple(each for each in all_variants if any(c.id in cards for c in each.cards))
    stand_ins = {role.id: role for variant in variants for role in variant.stand_ins}
    roles = {card: stand_ins.get(card, all_roles[card]) for card in sorted(cards)}
    stages = {*plain_stages, *(stage for variant in variants for stage in variant.stages)}
    omens = {rule.key: rule for variant in variants for rule in variant.omens}
    followers = [role.id for role in roles.values() if role.copies and not role.copies_as_dealt]
    omens |= {
        copy_key(copier, key): rule
        for copier, (key, rule) in product(followers, omens.items())
        if rule.for_copy
    }
    steps = wake_order(roles.values(), (step for variant in variants for step in variant.steps))
    return InPlay(
        roles,
        steps,
        tuple(sorted(stages, key=lambda stage: stage.order)),
        tuple(mark for variant in variants for mark in variant.marks),
        omens,
        variants,
        tuple(step for step in steps if step.late),
    )

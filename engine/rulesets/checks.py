"""What a role forgot fails here, when its ruleset is made, and not in somebody's game."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from engine.expansion import Variant
from engine.night.facts import Fact
from engine.night.rehearsal import rehearse
from engine.night.steps import DAWN, Copy, Step
from engine.role import Ability, Role, RoleError
from engine.teams import Goal
from engine.verdict.abilities import Wins
from engine.verdict.rehearsal import rehearse_votes
from engine.verdict.stages import Stage

# An id goes into a button's data, which has little room and is split at colons.
_ID = re.compile(r"[a-z][a-z_]{1,23}")


def check_roles(roles: Mapping[str, Role]) -> None:
    sleeper = next(role for role in roles.values() if role.plain)
    monster = next(role for role in roles.values() if role.monster)
    taken: dict[float | str, tuple[Step | Role, Role]] = {}
    for role in roles.values():
        _check_alone(role, sleeper, monster)
        rehearse_votes(role, monster, roles)
        if role.extra_center and role.extra_center not in roles:
            raise RoleError(role.id, f"adds {role.extra_center!r} to the center, which is no role")
        for step in role.having(Step):
            its_step, other = taken.setdefault(step.order, (step, role))
            if its_step is not step:
                raise RoleError(role.id, f"wakes at {step.order}, as {other.id!r} does")
        if role.key and (other := taken.setdefault(role.key, (role, role))[1]) is not role:
            raise RoleError(role.id, f"has the key {role.key!r}, as {other.id!r} does")
        plain = next((r for r in roles.values() if r.monster and r.team is role.team), role)
        if role.monster and role is not plain and role.variety_of is None:
            raise RoleError(
                role.id, f"is a monster of the kind of {plain.id!r}, so needs `variety_of`"
            )
        if role.monster and not all(role.team.monster):
            raise RoleError(role.id, "is a monster, so its team needs `monster` to name endings by")


def check_variants(
    roles: Mapping[str, Role], stages: Iterable[Stage], variants: Iterable[Variant]
) -> None:
    """Two steps or stages in one place would run in an order that nobody chose."""
    steps = {step for role in roles.values() for step in role.having(Step)}
    stages = set(stages)
    for variant in variants:
        steps.update(variant.steps)
        stages.update(variant.stages)
    for parts, orders in (
        ("steps", Counter(step.order for step in steps)),
        ("stages", Counter[float](stage.order for stage in stages)),
    ):
        for order, count in orders.items():
            if count > 1:
                raise ValueError(f"{count} {parts} have the order {order}")


def check_omens(roles: Mapping[str, Role], variants: Sequence[Variant]) -> None:
    """A step whose omen is never drawn would be left out of every night, with no error."""
    for role in roles.values():
        own = (each for each in variants if any(card.id == role.id for card in each.cards))
        rules = {rule.key: rule for variant in own for rule in variant.omens}
        for step in role.having(Step):
            if not step.omen:
                continue
            if step.omen not in rules:
                raise RoleError(
                    role.id, f"follows the omen {step.omen!r}, which no `Variant` of its card has"
                )
            if step.copy is Copy.AT_ONCE:
                raise RoleError(role.id, "follows an omen, so its step's `copy` cannot be AT_ONCE")
            if step.copy is Copy.AFTER_ORIGINAL and not rules[step.omen].for_copy:
                raise RoleError(
                    role.id, "has a copy who wakes after it, so its omen needs `for_copy`"
                )


@cache
def _check_alone(role: Role, sleeper: Role, monster: Role) -> None:
    if not _ID.fullmatch(role.id):
        raise RoleError(role.id, "needs an id of 2 to 24 small letters and underscores")
    if not isinstance(role.abilities, tuple) or role.having(Ability) != role.abilities:
        raise RoleError(role.id, "needs a tuple of abilities, such as `(Step(...),)`")
    if role.team.goal is Goal.OWN and not role.having(Wins):
        raise RoleError(role.id, "has no team to win with, and so needs `Wins`")
    if role.copies and not any(step.asks for step in role.having(Step)):
        raise RoleError(role.id, "has `copies` set, but no question that chooses what to copy")
    for step in role.having(Step):
        whole = isinstance(step.order, int)
        if (step.order % 2 if whole else round(step.order, 1) != step.order) or step.order >= DAWN[
            0
        ]:
            raise RoleError(
                role.id, f"needs an even place in the wake order, or tenths, below {DAWN[0]}"
            )
        if not all(isinstance(each, tuple) for each in (step.asks, step.shows)):
            raise RoleError(role.id, "needs tuples of names for its step's `asks` and `shows`")
        together = role.in_box > 1 or step.copy is Copy.WITH_ORIGINAL
        for form in step.forms.values() or (step,):
            changes = form.changes | Fact.CHOICES if form.asks else form.changes
            if together and (form.announces or changes & form.learns):
                raise RoleError(
                    role.id, "shares a step whose players could change what each learns"
                )
    rehearse(role, (sleeper, monster, role))

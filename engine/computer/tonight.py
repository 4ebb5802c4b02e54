"""What the public omens make of a game: who is on which side, and how a night is imagined."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from engine.night.night import Night
from engine.night.play import Answerer, play
from engine.night.steps import Step
from engine.omens import Omens
from engine.places import Deck, Place
from engine.role import Role
from engine.rulesets.ruleset import Ruleset
from engine.settings import Settings
from engine.stories.telling import Lineup
from engine.teams import NO_TEAM, VILLAGE, Goal, Team


class Tonight(NamedTuple):
    roles: Mapping[str, Role]
    """By id, each with the team that it has tonight, and a monster only if it is hunted tonight."""
    omens: Omens
    """Those that bear on where the cards lie, or on the verdict."""
    wanted: frozenset[str] = frozenset()
    """The village's cards whose holder must stay unknown, since monsters win by voting for them."""
    quarry: str = ""
    """The card that the verdict sets everybody else against, if there is one."""

    def is_guilty(self, card: str) -> bool:
        return is_guilty(self.roles[card])


@cache
def is_bystander(role: Role) -> bool:
    """On no team, taken for no monster, and harmless at night, so that it has nothing to hide."""
    harmless = not any(step.changes for step in role.having(Step))
    return role.team is NO_TEAM and not role.monster and not role.passes_for_monster and harmless


def is_guilty(role: Role | None) -> bool:
    """Whether a player of this role plays against the village."""
    return role is not None and not role.innocent and not is_bystander(role)


def tonight_of(lineup: Lineup) -> Tonight:
    return _tonight(lineup.rules, lineup.deck, lineup.omens)


def imagined_night(
    lineup: Lineup, dealt: Mapping[Place, str], answer: Answerer, seed: str = ""
) -> Night:
    """`seed` draws what no omen has made public."""
    omens = tonight_of(lineup).omens
    return lineup.rules.play_night(
        lineup.players, dealt, lineup.settings, answer, omens=omens, seed=seed
    )


@lru_cache(maxsize=64)
def _tonight(rules: Ruleset, deck: Deck, omens: Omens) -> Tonight:
    in_play = rules.in_play(frozenset(deck))
    roles = {**rules.roles, **in_play.roles}
    if not omens:
        return Tonight(roles, omens)
    idle = {step.omen for step in in_play.steps if _only_polls_the_table(step)}
    omens = Omens({key: omen for key, omen in omens.items() if key not in idle})
    # One player for each card, named after it. Only what is announced happens to them.
    night = Night(tuple(in_play.roles), in_play.roles, Settings(), in_play.first_mark, omens, "")
    play(night, (step for step in in_play.steps if step.narrates), lambda *_: ((), "passed"))
    verdict = rules.settle(night, {})
    sides = {card: rules.sides.get(cause.kind) for card, cause in verdict.rulings}
    if quarry := next((card for card, side in sides.items() if side == card), ""):
        roles = {card: _in_a_hunt(role, quarry) for card, role in roles.items()}
        return Tonight(roles, omens, quarry=quarry)
    for card in night.seats:
        team = rules.team(verdict.teams.get(card))
        joins = team.goal is Goal.SURVIVE
        roles[card] = _on_side(roles[card], team, monster=False) if joins else night.held(card)
    monsters = [roles[card] for card in night.seats if roles[card].monster]
    wanted = (
        card
        for card in night.seats
        if roles[card].innocent and any(_wins_by_naming(rules, m, roles[card]) for m in monsters)
    )
    return Tonight(roles, omens, frozenset(wanted))


def _only_polls_the_table(step: Step) -> bool:
    return step.common and bool(step.asks) and not step.reads and not step.changes


def _in_a_hunt(role: Role, quarry: str) -> Role:
    """Where the verdict sets everybody against one card, all the others are as the village."""
    if role.id == quarry:
        return _on_side(role, NO_TEAM, monster=True)
    return _on_side(role, VILLAGE, monster=False)


@cache
def _on_side(role: Role, team: Team, *, monster: bool) -> Role:
    """Cached, so that the same changed role is one object: roles are compared by identity."""
    return replace(role, team=team, monster=monster)


@cache
def _wins_by_naming(rules: Ruleset, monster: Role, target: Role) -> bool:
    """Whether a monster who is voted out still wins, for having voted for this card's holder."""
    voter = next(role for role in rules.roles.values() if role.plain)
    dealt = {"monster": monster, "target": target, "first": voter, "second": voter}
    first_mark = rules.in_play(frozenset((monster.id, target.id))).first_mark
    night = Night(tuple(dealt), dealt, Settings(), first_mark)
    votes = {"monster": "target", "first": "monster", "second": "monster"}
    return "monster" in rules.winners(night, votes)

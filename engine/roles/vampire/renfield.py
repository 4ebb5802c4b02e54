from engine.night.facts import Fact
from engine.night.marks import Mark
from engine.night.night import Night
from engine.night.steps import Copy, Step
from engine.places import Player
from engine.role import Role
from engine.roles.vampire.vampire import BITE, VAMPIRES, bitten, coven
from engine.teams import VILLAGE
from engine.verdict.abilities import Joins

BAT = Mark("bat")


def _serve(night: Night, me: Player) -> None:
    night.meet(me, coven(night), "coven")
    for victim in bitten(night):
        night.hear_of_mark(me, victim, BITE)
    night.mark(me, me, BAT)


RENFIELD = Role(
    "renfield",
    VAMPIRES,
    (
        Step(
            -54,
            _serve,
            shows=("coven",),
            reads=Fact.ROLES | Fact.CHOICES,
            changes=Fact.MARKS,
            copy=Copy.AFTER_ORIGINAL,
        ),
        Joins(lambda ballot, me: None if VAMPIRES in ballot.monster_teams() else VILLAGE),
    ),
)

from engine.role import Role
from engine.teams import TANNERS
from engine.verdict.abilities import SpoilsByDying, Wins

TANNER = Role(
    "tanner", TANNERS, (Wins(lambda ballot, me: me in ballot.dead), SpoilsByDying()), key="A"
)

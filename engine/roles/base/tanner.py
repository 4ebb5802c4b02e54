from engine.role import Role
from engine.teams import TANNERS
from engine.verdict.abilities import SpoilsByDying, Wins
from engine.verdict.causes import Victory

TANNER = Role(
    "tanner",
    TANNERS,
    (
        Wins(lambda ballot, me: me in ballot.dead, because=lambda ballot, me: Victory("died")),
        SpoilsByDying(),
    ),
    key="A",
)

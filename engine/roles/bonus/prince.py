from engine.role import Role
from engine.teams import VILLAGE
from engine.verdict.abilities import SetsAside

PRINCE = Role("prince", VILLAGE, (SetsAside(lambda ballot, me: (me,)),))

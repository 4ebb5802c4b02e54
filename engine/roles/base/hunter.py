from engine.role import Role
from engine.teams import VILLAGE
from engine.verdict.abilities import Shoots
from engine.verdict.ballot import Ballot

HUNTER = Role("hunter", VILLAGE, (Shoots(Ballot.target_of),), key="H")

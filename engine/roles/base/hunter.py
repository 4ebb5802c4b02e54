from engine.role import Role
from engine.verdict.ballot import Ballot

HUNTER = Role("hunter", key="H", shoots=Ballot.target_of)

from engine.role import Role
from engine.verdict.ballot import Ballot

BODYGUARD = Role("bodyguard", guards=Ballot.target_of)

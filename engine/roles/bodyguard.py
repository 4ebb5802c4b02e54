from engine.ballot import Ballot
from engine.role import Role

BODYGUARD = Role("bodyguard", guards=Ballot.target_of)

from engine.ballot import Ballot
from engine.role import Role

HUNTER = Role("hunter", key="H", shoots=Ballot.target_of)

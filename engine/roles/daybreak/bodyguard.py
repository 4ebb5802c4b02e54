from engine.role import Role
from engine.teams import VILLAGE
from engine.verdict.abilities import CastsNoVote, Guards
from engine.verdict.ballot import Ballot

BODYGUARD = Role("bodyguard", VILLAGE, (Guards(Ballot.target_of), CastsNoVote()))

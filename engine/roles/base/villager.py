from engine.role import Role
from engine.teams import VILLAGE

VILLAGER = Role("villager", VILLAGE, key="V", in_box=3)

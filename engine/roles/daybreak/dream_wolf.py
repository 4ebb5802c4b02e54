from engine.role import Role
from engine.teams import WEREWOLVES

DREAM_WOLF = Role("dream_wolf", WEREWOLVES, monster=True)

from engine.role import Role, Team

DREAM_WOLF = Role("dream_wolf", Team.WEREWOLVES, wolf=True)

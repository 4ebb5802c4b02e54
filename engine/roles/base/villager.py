from engine.role import Role

VILLAGER = Role("villager", key="V", in_box=3)

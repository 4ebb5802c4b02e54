from engine.role import Role

PRINCE = Role("prince", sets_aside=lambda ballot, me: (me,))

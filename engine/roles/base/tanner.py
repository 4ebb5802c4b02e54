from engine.role import Role, Team

TANNER = Role("tanner", Team.TANNER, key="A", wins=lambda ballot, me: me in ballot.dead)

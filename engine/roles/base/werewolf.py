from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Copy, Role, Team, Turn, Wake


def _meet_the_pack(night: Night, me: Player) -> Turn:
    pack = night.others_acting(me, lambda role: role.wolf)
    night.meet(me, pack, "wolves")
    if not pack and night.settings.lone_wolf:
        for place in (yield Ask("lone_wolf", one(night.center))):
            night.look(me, place)


PACK = Wake(
    20, _meet_the_pack, asks=1, asks_if=lambda settings: settings.lone_wolf, copy=Copy.WITH_ORIGINAL
)
WEREWOLF = Role("werewolf", Team.WEREWOLVES, (PACK,), wolf=True, key="W", in_box=2)

from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Copy, Role, Turn, Wake
from engine.roles.base.tanner import TANNER
from engine.roles.base.villager import VILLAGER
from engine.roles.base.werewolf import WEREWOLF

ARTIFACTS: dict[str, Role | None] = {
    "claw": WEREWOLF,
    "brand": VILLAGER,
    "cudgel": TANNER,
    "void": None,
    "mask": None,
    "shroud": None,
}


def _give(night: Night, me: Player) -> Turn:
    given = {action.at[0]: action.what for action in night.actions if action.kind == "gift"}
    left = tuple(artifact for artifact in ARTIFACTS if artifact not in given.values())
    bare = night.unshielded(player for player in night.seats if player not in given)
    if left and (answer := (yield Ask("curator", one(bare), draws=left))):
        player, artifact = answer
        night.give(me, player, artifact, ARTIFACTS[artifact])


CURATOR = Role(
    "curator", wakes=(Wake(110, _give, asks=1, announces=True, copy=Copy.AFTER_ORIGINAL),)
)

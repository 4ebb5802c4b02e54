from engine.night.actions import Gave, only
from engine.night.night import Night
from engine.night.questions import Ask, Bar, one
from engine.night.steps import Copy, Step, Turn
from engine.places import Player
from engine.refusals import Reason
from engine.role import Role
from engine.roles.base.tanner import TANNER
from engine.roles.base.villager import VILLAGER
from engine.roles.base.werewolf import WEREWOLF
from engine.teams import VILLAGE

_ARTIFACTS: dict[str, Role | None] = {
    "claw": WEREWOLF,
    "brand": VILLAGER,
    "cudgel": TANNER,
    "void": None,
    "mask": None,
    "shroud": None,
}


def _give(night: Night, me: Player) -> Turn:
    given = {gift.place: gift.artifact for gift in only(Gave, night.actions)}
    left = tuple(artifact for artifact in _ARTIFACTS if artifact not in given.values())
    bare = night.unshielded(player for player in night.seats if player not in given)
    bars = night.shields(), Bar(Reason.HAS_ARTIFACT, tuple(given))
    if left and (answer := (yield Ask("curator", one(bare), draws=left, bars=bars))):
        player, artifact = answer
        night.give(me, player, artifact, _ARTIFACTS[artifact])


CURATOR = Role(
    "curator",
    VILLAGE,
    (
        Step(
            110,
            _give,
            asks=("curator",),
            gives=_ARTIFACTS,
            announces=True,
            copy=Copy.AFTER_ORIGINAL,
        ),
    ),
)

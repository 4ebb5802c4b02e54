from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.roles.base.tanner import TANNER
from engine.roles.base.werewolf import WEREWOLF, is_wolf
from engine.teams import VILLAGE

_PROMPTS = ("investigator", "investigator_again")


def _investigate(night: Night, me: Player) -> Turn:
    unseen = night.others(me)
    for prompt in _PROMPTS:
        answer = yield Ask(prompt, one(unseen))
        if not answer:
            return
        face = night.look(me, answer[0])
        if is_wolf(face) or face.id == TANNER.id:
            night.become(me, WEREWOLF if is_wolf(face) else TANNER)
            return
        unseen = tuple(player for player in unseen if player not in answer)


PARANORMAL_INVESTIGATOR = Role(
    "paranormal_investigator", VILLAGE, (Step(54, _investigate, asks=_PROMPTS),)
)

from engine.night.night import Night
from engine.night.questions import Ask, one
from engine.places import Player
from engine.role import Role, Turn, Wake
from engine.roles.base.tanner import TANNER
from engine.roles.base.werewolf import WEREWOLF


def _investigate(night: Night, me: Player) -> Turn:
    unseen = night.others(me)
    for prompt in ("investigator", "investigator_again"):
        answer = yield Ask(prompt, one(unseen))
        if not answer:
            return
        face = night.look(me, answer[0])
        if face.wolf or face is TANNER:
            night.become(me, WEREWOLF if face.wolf else TANNER)
            return
        unseen = tuple(player for player in unseen if player not in answer)


PARANORMAL_INVESTIGATOR = Role("paranormal_investigator", wakes=(Wake(54, _investigate, asks=2),))

from collections.abc import Mapping
from functools import partial

from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Ask, Bar, one
from engine.night.steps import Step, Turn
from engine.places import Places, Player
from engine.refusals import Reason
from engine.role import Role
from engine.roles.base.tanner import TANNER
from engine.roles.base.werewolf import WEREWOLF
from engine.teams import VILLAGE, Team

_PROMPTS = ("investigator", "investigator_again")


def _investigate(monsters: Mapping[Team, Role], night: Night, me: Player) -> Turn:
    seen: Places = ()
    for prompt in _PROMPTS:
        unseen = tuple(player for player in night.others(me) if player not in seen)
        seen = yield Ask(prompt, one(unseen), bars=(Bar(Reason.ALREADY_SEEN, seen),))
        if not seen:
            return
        face = night.look(me, seen[0])
        if face.monster or face.id == TANNER.id:
            night.become(me, monsters.get(face.team, face))
            return


def investigator(*monsters: Role) -> Role:
    """On seeing a monster, he becomes the one of these that is on its team."""
    turn = partial(_investigate, {monster.team: monster for monster in monsters})
    step = Step(54, turn, asks=_PROMPTS, needs=Fact.PLAYERS_CARDS)
    return Role("paranormal_investigator", VILLAGE, (step,))


PARANORMAL_INVESTIGATOR = investigator(WEREWOLF)

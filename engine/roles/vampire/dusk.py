"""All that changes when one of this box's cards is in a game."""

from dataclasses import replace

from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.steps import Step
from engine.roles.base.doppelganger import DOPPELGANGER
from engine.roles.base.werewolf import WEREWOLF
from engine.roles.bonus.cursed import cursed
from engine.roles.daybreak.paranormal_investigator import investigator
from engine.roles.vampire.apprentice_assassin import APPRENTICE_ASSASSIN
from engine.roles.vampire.assassin import ASSASSIN, TARGET
from engine.roles.vampire.copycat import COPYCAT
from engine.roles.vampire.count import COUNT, FEAR
from engine.roles.vampire.cupid import CUPID, LOVE, LOVERS_MEET
from engine.roles.vampire.diseased import DISEASE, DISEASED
from engine.roles.vampire.gremlin import GREMLIN
from engine.roles.vampire.instigator import INSTIGATOR, TRAITOR
from engine.roles.vampire.marksman import MARKSMAN
from engine.roles.vampire.master import MASTER
from engine.roles.vampire.pickpocket import PICKPOCKET
from engine.roles.vampire.priest import CLARITY, PRIEST
from engine.roles.vampire.renfield import BAT, RENFIELD
from engine.roles.vampire.stages import STAGES
from engine.roles.vampire.vampire import BITE, VAMPIRE
from engine.variant import Variant

# Only those who must know of her copy wait for it, so she and the Copycat can share a round.
_DOPPELGANGER = replace(
    DOPPELGANGER, abilities=(replace(DOPPELGANGER.having(Step)[0], order=-70, announces=False),)
)

DUSK = Variant(
    cards=(
        COPYCAT,
        VAMPIRE,
        MASTER,
        COUNT,
        RENFIELD,
        DISEASED,
        CUPID,
        INSTIGATOR,
        PRIEST,
        ASSASSIN,
        APPRENTICE_ASSASSIN,
        MARKSMAN,
        PICKPOCKET,
        GREMLIN,
    ),
    roles=(_DOPPELGANGER, investigator(WEREWOLF, VAMPIRE), cursed(WEREWOLF, VAMPIRE)),
    steps=(Step(-4, Night.check_mark, reads=Fact.MARKS, wakes_everyone=True), LOVERS_MEET),
    stages=STAGES,
    marks=(CLARITY, BITE, FEAR, BAT, DISEASE, LOVE, TRAITOR, TARGET),
)

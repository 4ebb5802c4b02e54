"""Ruleset 1, with the roles that later rulesets correct kept as they were."""

from dataclasses import replace
from functools import partial

from engine.night.night import Night
from engine.night.steps import Step
from engine.places import Player
from engine.roles.base.doppelganger import DOPPELGANGER
from engine.roles.base.drunk import DRUNK
from engine.roles.base.hunter import HUNTER
from engine.roles.base.insomniac import INSOMNIAC
from engine.roles.base.mason import MASON
from engine.roles.base.minion import MINION
from engine.roles.base.robber import ROBBER
from engine.roles.base.seer import SEER
from engine.roles.base.tanner import TANNER
from engine.roles.base.troublemaker import TROUBLEMAKER
from engine.roles.base.villager import VILLAGER
from engine.roles.base.werewolf import PACK, WEREWOLF
from engine.roles.bonus.apprentice_tanner import APPRENTICE_TANNER
from engine.roles.bonus.aura_seer import AURA_SEER
from engine.roles.bonus.beholder import BEHOLDER
from engine.roles.bonus.cursed import CURSED
from engine.roles.bonus.prince import PRINCE
from engine.roles.bonus.squire import SQUIRE, attend
from engine.roles.bonus.thing import THING, tap_a_neighbor
from engine.roles.daybreak.alpha_wolf import ALPHA_WOLF
from engine.roles.daybreak.apprentice_seer import APPRENTICE_SEER
from engine.roles.daybreak.bodyguard import BODYGUARD
from engine.roles.daybreak.curator import CURATOR
from engine.roles.daybreak.dream_wolf import DREAM_WOLF
from engine.roles.daybreak.mystic_wolf import MYSTIC_WOLF
from engine.roles.daybreak.paranormal_investigator import PARANORMAL_INVESTIGATOR
from engine.roles.daybreak.revealer import REVEALER
from engine.roles.daybreak.sentinel import SENTINEL
from engine.roles.daybreak.village_idiot import VILLAGE_IDIOT
from engine.roles.daybreak.witch import WITCH
from engine.rulesets.overrides import BEFORE_THIRD
from engine.rulesets.ruleset import Ruleset
from engine.teams import NO_TEAM
from engine.verdict.abilities import Guards
from engine.verdict.stages import STAGES


def _attend_the_woken(night: Night, me: Player) -> None:
    attend(night, me, night.others_acting(me, lambda role: PACK in role.abilities), "woken_wolves")


# He does not learn of the Dream Wolf.
_SQUIRE = replace(
    SQUIRE,
    abilities=(replace(SQUIRE.having(Step)[0], turn=_attend_the_woken, shows=("woken_wolves",)),),
)
# It may not pass.
_THING = replace(
    THING, abilities=(replace(THING.having(Step)[0], turn=partial(tap_a_neighbor, optional=False)),)
)
# His choice also counts as a vote.
_BODYGUARD = replace(BODYGUARD, abilities=BODYGUARD.having(Guards))
_APPRENTICE_TANNER = replace(APPRENTICE_TANNER, team=NO_TEAM)

_ROLES = (
    DOPPELGANGER,
    WEREWOLF,
    MINION,
    MASON,
    SEER,
    ROBBER,
    TROUBLEMAKER,
    DRUNK,
    INSOMNIAC,
    VILLAGER,
    TANNER,
    HUNTER,
    SENTINEL,
    DREAM_WOLF,
    ALPHA_WOLF,
    MYSTIC_WOLF,
    _APPRENTICE_TANNER,
    _THING,
    APPRENTICE_SEER,
    PARANORMAL_INVESTIGATOR,
    WITCH,
    VILLAGE_IDIOT,
    AURA_SEER,
    _SQUIRE,
    BEHOLDER,
    REVEALER,
    CURATOR,
    _BODYGUARD,
    PRINCE,
    CURSED,
)

FIRST = Ruleset(
    version=1,
    roles={role.id: role for role in _ROLES},
    stages=STAGES,
    basic_decks=(
        "WWSRTV",
        "WWSRTVV",
        "WWSRTVVV",
        "WWSRTVVVA",
        "WWSRTVVAMM",
        "WWSRTVVAMMN",
        "WWSRTVVVAMMN",
        "WWSRTVVVAMMNK",
    ),
    max_players=10,
    min_monsters=2,
    **BEFORE_THIRD,
)

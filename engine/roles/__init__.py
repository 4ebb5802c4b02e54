"""The list of roles."""

from engine.role import Role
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
from engine.roles.base.werewolf import WEREWOLF
from engine.roles.bonus.apprentice_tanner import APPRENTICE_TANNER
from engine.roles.bonus.aura_seer import AURA_SEER
from engine.roles.bonus.beholder import BEHOLDER
from engine.roles.bonus.cursed import CURSED
from engine.roles.bonus.prince import PRINCE
from engine.roles.bonus.squire import SQUIRE
from engine.roles.bonus.thing import THING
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

ROLES: dict[str, Role] = {
    role.id: role
    for role in (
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
        APPRENTICE_TANNER,
        THING,
        APPRENTICE_SEER,
        PARANORMAL_INVESTIGATOR,
        WITCH,
        VILLAGE_IDIOT,
        AURA_SEER,
        SQUIRE,
        BEHOLDER,
        REVEALER,
        CURATOR,
        BODYGUARD,
        PRINCE,
        CURSED,
    )
}

"""The list of roles."""

from engine.role import Role
from engine.roles.alpha_wolf import ALPHA_WOLF
from engine.roles.apprentice_seer import APPRENTICE_SEER
from engine.roles.apprentice_tanner import APPRENTICE_TANNER
from engine.roles.aura_seer import AURA_SEER
from engine.roles.beholder import BEHOLDER
from engine.roles.bodyguard import BODYGUARD
from engine.roles.curator import CURATOR
from engine.roles.cursed import CURSED
from engine.roles.doppelganger import DOPPELGANGER
from engine.roles.dream_wolf import DREAM_WOLF
from engine.roles.drunk import DRUNK
from engine.roles.hunter import HUNTER
from engine.roles.insomniac import INSOMNIAC
from engine.roles.mason import MASON
from engine.roles.minion import MINION
from engine.roles.mystic_wolf import MYSTIC_WOLF
from engine.roles.paranormal_investigator import PARANORMAL_INVESTIGATOR
from engine.roles.prince import PRINCE
from engine.roles.revealer import REVEALER
from engine.roles.robber import ROBBER
from engine.roles.seer import SEER
from engine.roles.sentinel import SENTINEL
from engine.roles.squire import SQUIRE
from engine.roles.tanner import TANNER
from engine.roles.thing import THING
from engine.roles.troublemaker import TROUBLEMAKER
from engine.roles.village_idiot import VILLAGE_IDIOT
from engine.roles.villager import VILLAGER
from engine.roles.werewolf import WEREWOLF
from engine.roles.witch import WITCH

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

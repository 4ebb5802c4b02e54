"""Ready-made decks for each number of players, chosen by simulation so that both sides can win."""

from engine.chance import Chance
from engine.decks.limits import fault_of
from engine.decks.plan import DeckPlan
from engine.places import CENTER_CARDS, MIN_PLAYERS, Deck
from engine.rulesets import NEWEST
from engine.settings import Settings

MOST_ROUNDS = 4

# For 3 to 10 players: the keys of base roles, then the names of any others.
_DECKS = {
    "first_game": (
        "WWSRTV",
        "WWSRTVV",
        "WWSRTVVI",
        "WWSRTVVIH",
        "WWSRTVVIMM",
        "WWSRTVVIHMM",
        "WWSRTVVIHMMN",
        "WWSRTVVVIHMMN",
    ),
    "classic": (
        "WWSRTI",
        "WWSRTKI",
        "WWNSRTKI",
        "WWNSRTKIA",
        "DWWNSRTKIA",
        "DWWNSRTKIAH",
        "DWWNSRTKIAMM",
        "DWWNSRTKIAHMM",
    ),
    "daybreak": (
        "WRV mystic_wolf apprentice_seer witch",
        "WVVN mystic_wolf apprentice_seer witch",
        "WVVN mystic_wolf apprentice_seer witch sentinel",
        "WVVN mystic_wolf apprentice_seer witch revealer bodyguard",
        "VVVN mystic_wolf dream_wolf apprentice_seer witch revealer bodyguard",
        "VVVNT mystic_wolf dream_wolf apprentice_seer witch paranormal_investigator bodyguard",
        "VVVNT mystic_wolf dream_wolf apprentice_seer witch revealer bodyguard squire",
        "VVVNAR alpha_wolf mystic_wolf apprentice_seer witch revealer bodyguard sentinel",
    ),
    "chaos": (
        "WRTK alpha_wolf village_idiot",
        "WRTN alpha_wolf village_idiot witch",
        "DWRTK alpha_wolf village_idiot aura_seer",
        "WRTA alpha_wolf village_idiot paranormal_investigator curator thing",
        "WRTAN alpha_wolf village_idiot paranormal_investigator curator prince",
        "WRTASN alpha_wolf village_idiot curator beholder cursed",
        "DWRTAKN alpha_wolf village_idiot cursed prince squire",
        "WRTAKN alpha_wolf village_idiot curator cursed prince squire apprentice_tanner",
    ),
}


NAMED: dict[str, DeckPlan] = {
    name: DeckPlan(name=name, decks=tuple(map(NEWEST.from_keys, lines)))
    for name, lines in _DECKS.items()
}


def surprise_plan(chance: Chance) -> DeckPlan:
    sizes = range(MIN_PLAYERS, NEWEST.max_players + 1)
    return DeckPlan(name="surprise", decks=tuple(_surprise(players, chance) for players in sizes))


def _surprise(players: int, chance: Chance) -> Deck:
    """Two wolves, an outsider for every four players, and the rest from the village."""
    box = [role for role in NEWEST.roles.values() for _ in range(role.in_box)]
    monsters = [role.id for role in box if role.monster]
    outsiders = [role.id for role in box if not role.monster and not role.innocent]
    village = [role.id for role in box if role.innocent]
    while True:
        cards = chance.shuffled(monsters)[:2] + chance.shuffled(outsiders)[: players // 4]
        deck = NEWEST.in_wake_order((cards + chance.shuffled(village))[: players + CENTER_CARDS])
        if not fault_of(NEWEST, deck) and len(NEWEST.plan_rounds(deck, Settings())) <= MOST_ROUNDS:
            return deck

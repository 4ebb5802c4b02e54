"""Ready-made decks for each number of players, chosen by simulation so that both sides can win."""

from engine.chance import Chance
from engine.decks.deck import Deck, DeckPlan, fault_of, from_keys, in_wake_order
from engine.night.rounds import plan_rounds
from engine.places import CENTER_CARDS, MAX_PLAYERS, MIN_PLAYERS
from engine.role import Team
from engine.roles import ROLES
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


def _read(line: str) -> Deck:
    keys, *names = line.split()
    return in_wake_order((*from_keys(keys), *names))


NAMED: dict[str, DeckPlan] = {
    name: DeckPlan(name=name, decks=tuple(map(_read, lines))) for name, lines in _DECKS.items()
}


def surprise_plan(chance: Chance) -> DeckPlan:
    sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return DeckPlan(name="surprise", decks=tuple(_surprise(players, chance) for players in sizes))


def _surprise(players: int, chance: Chance) -> Deck:
    """Two wolves, an outsider for every four players, and the rest from the village."""
    box = [role for role in ROLES.values() for _ in range(role.in_box)]
    wolves = [role.id for role in box if role.wolf]
    outsiders = [role.id for role in box if not role.wolf and role.team is not Team.VILLAGE]
    village = [role.id for role in box if role.team is Team.VILLAGE]
    while True:
        cards = chance.shuffled(wolves)[:2] + chance.shuffled(outsiders)[: players // 4]
        deck = in_wake_order((cards + chance.shuffled(village))[: players + CENTER_CARDS])
        if not fault_of(deck) and len(plan_rounds(deck, Settings())) <= MOST_ROUNDS:
            return deck

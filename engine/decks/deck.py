"""Decks: the basic ones, the lobby's limits, and how a deck follows the number of players."""

from collections import Counter
from collections.abc import Iterable

from engine.places import CENTER, CENTER_CARDS, Places
from engine.refusals import Refusal, Why
from engine.roles import ROLES
from engine.stored import Stored

Deck = tuple[str, ...]

MIN_WOLVES = 2
KEYS = {role.key: role.id for role in ROLES.values() if role.key}

_ASLEEP = 1000
_WAKE_RANK = {
    role.id: (role.wakes[-1].order if role.wakes else _ASLEEP, listed)
    for listed, role in enumerate(ROLES.values())
}


def in_wake_order(cards: Iterable[str]) -> Deck:
    return tuple(sorted(cards, key=_WAKE_RANK.__getitem__))


def from_keys(keys: str) -> Deck:
    return in_wake_order(KEYS[key] for key in keys)


BASIC = tuple(
    from_keys(keys)
    for keys in (
        "WWSRTV",
        "WWSRTVV",
        "WWSRTVVV",
        "WWSRTVVVA",
        "WWSRTVVAMM",
        "WWSRTVVAMMN",
        "WWSRTVVVAMMN",
        "WWSRTVVVAMMNK",
    )
)


class DeckPlan(Stored):
    """One deck, or one for each number of players. With none it stands for the basic decks."""

    name: str = "basic"
    decks: tuple[Deck, ...] = ()

    def deck_for(self, players: int) -> Deck:
        return min(self.decks or BASIC, key=lambda deck: abs(missing_cards(deck, players)))


def missing_cards(deck: Deck, players: int) -> int:
    """Negative if the deck has too many."""
    return players + CENTER_CARDS - len(deck)


def extra_center(cards: Iterable[str]) -> Deck:
    return tuple(extra for card in cards if (extra := ROLES[card].extra_center))[:1]


def center_places(deck: Deck) -> Places:
    return CENTER[: CENTER_CARDS + len(extra_center(deck))]


def fault_of(deck: Iterable[str]) -> Refusal | None:
    """The first of the lobby's limits that a deck breaks. Its size is checked at the deal."""
    counts = Counter(deck)
    if not counts.keys() <= ROLES.keys():
        return Refusal(why=Why.UNKNOWN_ROLE)
    for card, count in counts.items():
        role = ROLES[card]
        if count > role.in_box:
            return Refusal(why=Why.BOX_LIMIT, role=card, count=role.in_box)
        if role.all_or_none and count < role.in_box:
            return Refusal(why=Why.PAIR_ONLY, role=card)
        if role.needs_moving_cards and not any(ROLES[c].moves_players_cards for c in counts):
            return Refusal(why=Why.NEEDS_MOVER, role=card)
    if sum(count for card, count in counts.items() if ROLES[card].wolf) < MIN_WOLVES:
        return Refusal(why=Why.TOO_FEW_WOLVES)
    return None


def changed(deck: Deck, add: Deck, remove: Deck) -> Deck | Refusal:
    if not {*add, *remove} <= ROLES.keys():
        return Refusal(why=Why.UNKNOWN_ROLE)
    counts = Counter(deck) + _with_partners(add)
    counts.subtract(_with_partners(remove))
    for card, count in counts.items():
        if count < 0:
            return Refusal(why=Why.NOT_IN_DECK, role=card)
    return fault_of(counts.elements()) or in_wake_order(counts.elements())


def _with_partners(cards: Deck) -> Counter[str]:
    whole_sets = {card: ROLES[card].in_box for card in cards if ROLES[card].all_or_none}
    return Counter(cards) | Counter(whole_sets)

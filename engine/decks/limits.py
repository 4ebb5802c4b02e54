"""The lobby's limits on a deck."""

from collections import Counter
from collections.abc import Iterable

from engine.places import CENTER_CARDS, MIN_PLAYERS, Deck
from engine.refusals import Refusal, Why
from engine.rulesets.ruleset import Ruleset


def fault_of(rules: Ruleset, deck: Iterable[str]) -> Refusal | None:
    """The first limit that a deck breaks. Its size is checked at the deal."""
    counts, roles = Counter(deck), rules.roles
    if not counts.keys() <= roles.keys():
        return Refusal(why=Why.UNKNOWN_ROLE)
    for card, count in counts.items():
        role = roles[card]
        if count > role.in_box:
            return Refusal(why=Why.BOX_LIMIT, role=card, count=role.in_box)
        if role.all_or_none and count < role.in_box:
            return Refusal(why=Why.PAIR_ONLY, role=card)
        if role.needs_moving_cards and not any(roles[c].moves_players_cards for c in counts):
            return Refusal(why=Why.NEEDS_MOVER, role=card)
    if sum(count for card, count in counts.items() if roles[card].monster) < rules.min_monsters:
        return Refusal(why=Why.TOO_FEW_MONSTERS)
    return None


def check_playable(rules: Ruleset, deck: Deck) -> None:
    """Raises ValueError unless some table could be dealt this deck."""
    fewest, most = MIN_PLAYERS + CENTER_CARDS, rules.max_players + CENTER_CARDS
    if not fewest <= len(deck) <= most:
        raise ValueError(f"a deck has {fewest} to {most} cards, not {len(deck)}")
    if fault := fault_of(rules, deck):
        raise ValueError(f"the deck breaks a limit of the lobby: {fault.why}")


def changed(rules: Ruleset, deck: Deck, add: Deck, remove: Deck) -> Deck | Refusal:
    if not {*add, *remove} <= rules.roles.keys():
        return Refusal(why=Why.UNKNOWN_ROLE)
    counts = Counter(deck) + _with_partners(rules, add)
    counts.subtract(_with_partners(rules, remove))
    for card, count in counts.items():
        if count < 0:
            return Refusal(why=Why.NOT_IN_DECK, role=card)
    return fault_of(rules, counts.elements()) or rules.in_wake_order(counts.elements())


def _with_partners(rules: Ruleset, cards: Deck) -> Counter[str]:
    roles = (rules.roles[card] for card in cards)
    return Counter(cards) | Counter({role.id: role.in_box for role in roles if role.all_or_none})

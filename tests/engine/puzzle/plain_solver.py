"""Tries every deal against the JSON of `onuw puzzle`. It imports nothing of the product."""

from collections import Counter
from itertools import permutations

LIARS = {"werewolf", "minion", "tanner"}
CENTER = ["c1", "c2", "c3"]
WAKE_ORDER = ["mason", "seer", "robber", "troublemaker", "drunk", "insomniac"]


def fitting_deals(puzzle):
    """Each as the cards that were dealt and the cards at dawn."""
    for dealt in _deals(puzzle, {}, Counter(puzzle["deck"])):
        if dawn := _dawn(puzzle, dealt):
            yield dealt, dawn


def _deals(puzzle, hands, left):
    if len(hands) == len(puzzle["players"]):
        for center in set(permutations(left.elements())):
            yield hands | dict(zip(CENTER, center, strict=True))
        return
    player = puzzle["players"][len(hands)]
    for card in left:
        if card in LIARS or card == puzzle["claims"][player]["role"]:
            yield from _deals(puzzle, hands | {player: card}, left - Counter([card]))


def _dawn(puzzle, dealt):
    """None if somebody who must tell the truth has not."""
    cards = dict(dealt)
    for role in WAKE_ORDER:
        for player in (each for each in puzzle["players"] if dealt[each] == role):
            told = puzzle["claims"][player]["details"]
            places = [place for _, at, _ in told for place in at]
            if role == "mason":
                others = [p for p in puzzle["players"] if p != player and dealt[p] == "mason"]
                true = [["meet", others, "masons"]]
            elif role == "seer":
                assert player not in places
                assert len(set(places)) == (2 if places[0] in CENTER else 1)
                true = [["look", [place], cards[place]] for place in places]
            elif role == "insomniac":
                true = [["look", ["own"], cards[player]]]
            elif role == "troublemaker":
                first, second = places
                assert {first, second} <= set(puzzle["players"]) - {player}
                cards[first], cards[second] = cards[second], cards[first]
                true = [["swap", places, ""]]
            else:
                [other] = places
                assert (other in CENTER) == (role == "drunk")
                cards[player], cards[other] = cards[other], cards[player]
                true = [["take", places, cards[player] if role == "robber" else ""]]
            if told != true:
                return None
    return cards

"""The search over deals, against a count made by hand."""

from collections import Counter
from itertools import permutations
from random import Random

import pytest

from engine.computer import deals
from engine.computer.deals import Deals, Hint, thinned

PLACES = ("Ana", "Ben", "Cy", "Di", "Eli", "c1", "c2", "c3")
CARDS = tuple("WWSRTVVV")
HINTS = [
    Hint("Ana", dict.fromkeys(CARDS, 0.1) | {"S": 1}),
    Hint("Ben", dict.fromkeys(CARDS, 0.2) | {"W": 1}, witness=("Ana", "S")),
]


def wolves_by_hand():
    weights = Counter()
    for ana, ben, *_ in set(permutations(CARDS)):
        weights[ben] += (1 if ben == "W" else 0.2) if ana == "S" else 0.1
    return weights["W"] / weights.total()


def wolves_in(shares):
    return sum(share for deal, share in shares if deal[1] == "W")


def test_the_basic_deck_for_five_is_listed_whole_and_weighed_exactly():
    assert len(Deals(PLACES, CARDS, HINTS, alike=()).shares(0, Random(0))) == 3360
    merged = Deals(PLACES, CARDS, HINTS, alike=PLACES[-3:]).shares(0, Random(0))
    assert len(merged) < 3360
    assert wolves_in(merged.items()) == pytest.approx(wolves_by_hand())


def test_a_sample_comes_close_to_the_exact_answer(monkeypatch):
    monkeypatch.setattr(deals, "FEW", 0)
    shares = Deals(PLACES, CARDS, HINTS, alike=()).shares(40_000, Random(0))
    assert wolves_in(shares.items()) == pytest.approx(wolves_by_hand(), abs=0.04)


@pytest.mark.parametrize("most", [1, 2, 50, 5000])
def test_a_few_deals_stand_for_all(most):
    shares = Deals(PLACES, CARDS, HINTS, alike=()).shares(0, Random(0))
    kept = dict(thinned(shares, most))
    assert len(kept) == min(most, len(shares))
    assert sum(kept.values()) == pytest.approx(1)

"""What the table must think, from public facts alone.

Every computer works out the same opinion, which lets the village agree without a discussion.
"""

from collections.abc import Hashable, Mapping
from random import Random
from typing import NamedTuple

from cachetools import LRUCache, cached

from engine.computer.worlds import imagine
from engine.game.view import View
from engine.places import Player

DRAWS = 160


class Opinion(NamedTuple):
    suspicion: Mapping[Player, float]
    """Each player's chance of being a wolf."""
    accused: Player | None
    """The likeliest wolf, or None if it is likelier that there are no wolves."""


def _public_facts(view: View) -> Hashable:
    claims = tuple(view.claims.items())
    table = view.rules, view.players, view.computers, view.deck, view.settings
    return table, view.announcements, claims


@cached(LRUCache(maxsize=64), key=_public_facts)
def opinion_of(view: View) -> Opinion:
    suspicion, no_wolves = dict.fromkeys(view.players, 0.0), 0.0
    for weight, _, night in imagine(view._replace(secrets=None), DRAWS, Random("the table")):
        wolves = [player for player in view.players if night.counts_as(player).monster]
        no_wolves += weight * (not wolves)
        for wolf in wolves:
            suspicion[wolf] += weight
    accused = max(view.players, key=suspicion.__getitem__)
    return Opinion(suspicion, accused if suspicion[accused] >= no_wolves else None)

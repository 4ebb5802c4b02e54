"""What the roles of a deck tend to do, learned by playing nights with it.

This only steers the search towards likely deals. Each deal is judged by playing its night.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.computer.choices import at_random
from engine.computer.notes import actions_by_player, glimpses, has_cause_to_lie
from engine.decks.deck import Deck, center_places, extra_center
from engine.night.actions import How
from engine.night.night import Night
from engine.night.play import play_night
from engine.night.questions import Ask
from engine.places import CENTER_CARDS, Place, Places, Player
from engine.settings import Settings

TRIAL_NIGHTS = 100


class Habits(NamedTuple):
    lies: Mapping[str, float]
    """By dealt card: how often its player wakes with cause to lie."""
    sees_as_dealt: Mapping[str, float]
    """By dealt card: how often a face that it sees was dealt where it seems to have been."""
    meeting: Mapping[str, str]
    """By dealt card: what the players whom it meets are shown as."""
    shown: Mapping[tuple[str, str], float]
    """By meeting and dealt card: how often that card's player is shown."""
    effects: frozenset[tuple[str, str]]
    """Each prompt, with each kind of deed that an answer to it leads to."""


def any_deal(seats: Places, deck: Deck, random: Random) -> dict[Place, str]:
    cards = (*random.sample(deck, len(deck)), *extra_center(deck))
    return dict(zip(seats + center_places(deck), cards, strict=True))


@lru_cache(maxsize=64)
def habits_of(deck: Deck, settings: Settings) -> Habits:
    random = Random(",".join(deck))
    seats = tuple(str(seat) for seat in range(len(deck) - CENTER_CARDS))
    lies: dict[str, list[bool]] = defaultdict(list)
    as_dealt: dict[str, list[bool]] = defaultdict(list)
    shown: dict[tuple[str, str], list[bool]] = defaultdict(list)
    meeting: dict[str, str] = {}
    effects: set[tuple[str, str]] = set()
    prompts: dict[int, str] = {}
    any_answer = at_random(random)

    def answer(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        prompts[len(night.actions)] = ask.prompt
        return any_answer(night, player, ask)

    for _ in range(TRIAL_NIGHTS):
        prompts.clear()
        dealt = any_deal(seats, deck, random)
        night = play_night(seats, dealt, settings, answer)
        for start, end in pairwise((*prompts, len(night.actions))):
            for action in night.actions[start:end]:
                if action.by == night.actions[start].by:
                    effects.add((prompts[start], action.kind))
        actions = actions_by_player(night)
        for player in seats:
            card, own = dealt[player], actions[player]
            lies[card].append(has_cause_to_lie(player, card, own))
            as_dealt[card] += [dealt[place] == face for place, face in glimpses(player, own)]
            for action in own:
                if action.kind == "meet":
                    if not night.dealt[player].copies:
                        meeting[card] = action.what
                    for other in seats:
                        if other != player:
                            shown[action.what, dealt[other]].append(other in action.at)
    return Habits(
        lies={card: fmean(trials) for card, trials in lies.items()},
        sees_as_dealt={card: fmean(trials) for card, trials in as_dealt.items() if trials},
        meeting=meeting,
        shown={key: fmean(trials) for key, trials in shown.items()},
        effects=frozenset(effects),
    )

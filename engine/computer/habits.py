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
from engine.computer.notes import knowledge_tonight, notes_by_player
from engine.computer.tonight import imagined_night, is_guilty
from engine.night.actions import Answered, How, Looked, Met, NightAction, known_to
from engine.night.night import Night
from engine.night.questions import Ask
from engine.places import Place, Places, Player
from engine.stories.telling import Lineup

TRIAL_NIGHTS = 100
TRIAL_WORK = 1_200
TRIAL_WORK_UNDER_OMENS = 800
"""Less than `TRIAL_WORK`, since what is learned under omens serves only one game."""


class Habits(NamedTuple):
    lies: Mapping[str, float]
    """By dealt card: how often its player ends the night with a card to hide."""
    sees_as_dealt: Mapping[str, float]
    """By dealt card: how often a face that it sees was dealt where it seems to have been."""
    shown: Mapping[tuple[str, str], float]
    """By meeting and dealt card: how often that card's player is shown."""
    effects: frozenset[tuple[str, type[NightAction]]]
    """Each prompt, with each kind of action that an answer to it leads to."""
    upsets: frozenset[str]
    """The prompts whose answers lead to more than a look."""
    announces: bool
    """Whether a night can leave something for the whole table to see."""
    work: int
    """What a night costs to play and to weigh, as `_work_of` counts it."""

    def lies_at_times(self, card: str) -> bool:
        """Whether some nights give its player cause to lie, and others do not."""
        return 0 < self.lies.get(card, 0) < 1


def any_deal(lineup: Lineup, random: Random) -> dict[Place, str]:
    rules, deck = lineup.rules, lineup.deck
    cards = (*random.sample(deck, len(deck)), *rules.extra_center(deck))
    return dict(zip(lineup.players + rules.center_places(deck), cards, strict=True))


def habits_of(lineup: Lineup) -> Habits:
    if lineup.omens:
        return _learned(lineup)
    # With no omen to name a player, all tables with this deck can share what was learned.
    return _learned(lineup._replace(players=tuple(map(str, range(len(lineup.players))))))


@lru_cache(maxsize=64)
def _learned(lineup: Lineup) -> Habits:
    random, seats = Random(",".join(lineup.deck)), lineup.players
    lies: dict[str, list[bool]] = defaultdict(list)
    as_dealt: dict[str, list[bool]] = defaultdict(list)
    shown: dict[tuple[str, str], list[bool]] = defaultdict(list)
    announces = False
    effects: set[tuple[str, type[NightAction]]] = set()
    prompts: dict[int, str] = {}
    any_answer = at_random(random)

    def answer(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        prompts[len(night.actions)] = ask.prompt
        return any_answer(night, player, ask)

    nights = work = 0
    most_work = TRIAL_WORK_UNDER_OMENS if lineup.omens else TRIAL_WORK
    while nights < TRIAL_NIGHTS and work < most_work:
        prompts.clear()
        dealt = any_deal(lineup, random)
        night = imagined_night(lineup, dealt, answer)
        nights, work = nights + 1, work + _work_of(night)
        for start, end in pairwise((*prompts, len(night.actions))):
            for action in night.actions[start:end]:
                if action.by == night.actions[start].by:
                    effects.add((prompts[start], type(action)))
        announces = announces or bool(known_to(None, night.actions))
        actions = notes_by_player(night)
        for player in seats:
            card, own = dealt[player], actions[player]
            known = knowledge_tonight(lineup, player, card, own)
            lies[card].append(is_guilty(known.card))
            as_dealt[card] += [dealt[place] == face for place, face in known.glimpses]
            for action in own:
                if isinstance(action, Met):
                    for other in seats:
                        if other != player:
                            shown[action.shown_as, dealt[other]].append(other in action.at)
    return Habits(
        lies={card: fmean(trials) for card, trials in lies.items()},
        sees_as_dealt={card: fmean(trials) for card, trials in as_dealt.items() if trials},
        shown={key: fmean(trials) for key, trials in shown.items()},
        effects=frozenset(effects),
        upsets=frozenset(prompt for prompt, kind in effects if kind not in (Answered, Looked, Met)),
        announces=announces,
        work=work // nights,
    )


def _work_of(night: Night) -> int:
    """Its turns and its seats. Under omens a turn can do much more, so its actions count too."""
    work = len(night.turns) + len(night.seats)
    return work + len(night.actions) // 2 if night.omens else work

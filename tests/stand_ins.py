"""What a bot that runs inside a test gets for its clock, chance, catalogs, pictures and workers."""

import asyncio
import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO
from random import Random

from PIL import Image

from bot.locales import catalog
from engine.chance import Chance
from eventstore.service.clock import Clock
from eventstore.service.seeds import Seeds

MOST_SHUFFLES = 200_000

# Each start of the bot compiles every catalog for the menu, which costs more than a whole game.
compiled_once = cache(catalog)


def any_picture(replay):
    """Drawing costs more than the game that it shows."""
    Image.new("L", (1, 1)).save(png := BytesIO(), "png")
    return png.getvalue()


class LoopClock(Clock):
    """Starts at the real time, and then follows the event loop."""

    def __init__(self):
        super().__init__(asyncio.get_running_loop().time)


class StackedSeeds(Seeds):
    """The same in every run. `stack` chooses the deal of the next game that is opened."""

    def __init__(self):
        super().__init__(Random(0))
        self._stacked = None

    def stack(self, deck, cards=(), center=()):
        """The first players to join get `cards`, in order, and the center begins with `center`."""
        wanted = tuple(sorted(deck)), tuple(cards), tuple(center)
        self._stacked, state = _seed_that_deals(*wanted, self._random.getstate())
        self._random.setstate(state)

    def game_seed(self):
        seed, self._stacked = self._stacked, None
        return seed or super().game_seed()


@cache
def _seed_that_deals(deck, cards, center, state):
    """The first such seed from a generator in that state, and the generator's state after it."""
    (random := Random()).setstate(state)
    players, seeds = [f"p{number + 1}" for number in range(len(deck) - 3)], Seeds(random)
    for _ in range(MOST_SHUFFLES):
        seed = seeds.game_seed()
        shuffled = Chance(seed, "cards").shuffled(deck)
        if shuffled[-3:][: len(center)] != center:
            continue
        dealt = dict(zip(Chance(seed, "seats").shuffled(sorted(players)), shuffled, strict=False))
        if tuple(dealt[player] for player in players[: len(cards)]) == cards:
            return seed, random.getstate()
    raise ValueError(f"no shuffle of {deck} deals {cards} and {center}; choose fewer cards")


class WorkerThread(ThreadPoolExecutor):
    """Starts at no cost, unlike a process. Work and results must still survive pickling."""

    def __init__(self, *_):
        super().__init__(1)

    def submit(self, function, *args):
        return super().submit(lambda: _copied(_copied(function)(*_copied(args))))


def _copied(value):
    return pickle.loads(pickle.dumps(value))

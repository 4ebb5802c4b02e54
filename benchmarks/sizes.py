"""How much each row does."""

from typing import NamedTuple


class Sizes(NamedTuple):
    repeats: int = 3
    tapped_games: int = 500
    taps: int = 2000
    sweep: tuple[int, ...] = (96, 256)
    sweep_taps: int = 800
    steady_taps: int = 300
    tap_gaps: tuple[float, ...] = (1, 5)
    night_seconds: int = 45
    talk_seconds: int = 120
    open_games: int = 1000
    open_tables: int = 1000
    games_to_finish: int = 10_000
    pictures: int = 10
    ended_games: int = 2000
    stored_games: int = 50
    crowd: int = 500
    crowd_groups: int = 20
    crowd_night_seconds: int = 15


FULL = Sizes()
QUICK = Sizes(
    repeats=2,
    tapped_games=20,
    taps=200,
    sweep=(48,),
    sweep_taps=60,
    steady_taps=50,
    tap_gaps=(0.2,),
    night_seconds=5,
    talk_seconds=15,
    open_games=20,
    open_tables=200,
    games_to_finish=40,
    pictures=2,
    ended_games=100,
    stored_games=8,
    crowd=50,
    crowd_groups=2,
    crowd_night_seconds=8,
)

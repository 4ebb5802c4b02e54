"""How much each row does."""

from typing import NamedTuple


class Sizes(NamedTuple):
    repeats: int = 3
    tables: int = 500
    taps: int = 5000
    stock_taps: int = 1500
    """Fewer, so that a run of either bot takes about as long."""
    sweep: tuple[int, ...] = (8, 12, 16, 24, 32, 64, 256)
    sweep_taps: int = 400
    latency_taps: int = 600
    rebuilds: int = 300
    tap_gaps: tuple[float, ...] = (1, 5)
    night_seconds: int = 45
    open_games: int = 1000
    games_to_finish: int = 10_000
    seconds_to_finish: int = 180
    finished_games: int = 100_000
    stats_requests: int = 100
    stored_games: int = 100
    scenario_lines: int = 20_000


FULL = Sizes()
QUICK = Sizes(
    repeats=2,
    tables=20,
    taps=200,
    stock_taps=100,
    sweep=(16, 32),
    sweep_taps=60,
    latency_taps=50,
    rebuilds=20,
    tap_gaps=(0.2,),
    night_seconds=5,
    open_games=20,
    games_to_finish=40,
    seconds_to_finish=20,
    finished_games=400,
    stats_requests=10,
    stored_games=8,
    scenario_lines=200,
)

"""Why one process is enough: Telegram's send limit runs out long before its taps do."""

from telegram.constants import FloodLimit

from benchmarks.report import Figure, Line

# Ten players each join, see their card, choose, see the result, get ready and vote.
TAPS_IN_A_GAME = 60
LEAST_TIMES = 4


def headroom(taps: list[Line], calls: list[Line]) -> Line:
    """From the slower store and the cheapest game, which together give the least."""
    answered = min((line.ours for line in taps[:2]), key=lambda rate: rate.median)
    games_a_second = FloodLimit.MESSAGES_PER_SECOND / min(calls[0].ours.runs)
    made = Figure([games_a_second * TAPS_IN_A_GAME], answered.unit)
    return Line(
        "Taps that one process answers",
        Figure([answered.median], answered.unit),
        made,
        "all that games can make within Telegram's send limit",
        f"at least {LEAST_TIMES} times",
        answered.median >= LEAST_TIMES * made.median,
    )

"""`onuw stats`."""

import json
from argparse import Namespace
from collections import Counter
from datetime import UTC, datetime

from bot.cli.arguments import DAY, start_of
from bot.cli.exits import emit
from bot.cli.upkeep import with_store
from eventstore.scores.usage import Usage, usage_since

_COLUMNS = ("games", "private_games", "stopped", "groups", "players")


def stats(args: Namespace) -> None:
    since = start_of(datetime.now(UTC).date()) - (args.days - 1) * DAY if args.days else 0
    total, by_day = with_store(lambda store: usage_since(store, since))
    if args.json:
        days = [{"date": str(day)} | _figures(usage) for day, usage in by_day.items()]
        emit(json.dumps(_figures(total) | {"days": days}))
        return
    emit(_row("UTC", *(name.replace("_", " ") for name in _COLUMNS)))
    for label, usage in (*by_day.items(), ("total", total)):
        figures = _figures(usage)
        emit(_row(label, *(figures[name] for name in _COLUMNS)))
    for title, counts in _breakdowns(total).items():
        if counts:
            listed = ", ".join(f"{name} {count}" for name, count in counts.most_common())
            emit(f"\n{title}: {listed}")


def _figures(usage: Usage) -> dict[str, object]:
    return {
        "games": usage.games,
        "private_games": usage.private_games,
        "stopped": usage.stopped,
        "groups": len(usage.groups),
        "players": len(usage.people),
        **{title: dict(counts.most_common()) for title, counts in _breakdowns(usage).items()},
    }


def _breakdowns(usage: Usage) -> dict[str, Counter[str]]:
    return {
        "languages": usage.languages,
        "wins": usage.wins,
        "endings": usage.endings,
        "roles": usage.roles,
    }


def _row(label: object, *cells: object) -> str:
    widths = (max(len(name), 7) + 2 for name in _COLUMNS)
    return f"{label!s:<10}" + "".join(map(str.rjust, map(str, cells), widths))

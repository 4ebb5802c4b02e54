"""How much the bot is used, from the feed of ended games. It reads no log, and stores nothing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime

from engine.settings import SECOND
from eventstore.log.records import GameRecord, Group
from eventstore.scores.feed import Summary, feed_with_records
from eventstore.scores.reading import readable
from eventstore.stores.port import RecordKind, Store

UNKNOWN = "unknown"


@dataclass
class Usage:
    """Only `stopped` and `endings` count games that did not finish."""

    games: int = 0
    private_games: int = 0
    stopped: int = 0
    groups: set[int] = field(default_factory=set)
    people: set[int] = field(default_factory=set)
    languages: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, summary: Summary, record: GameRecord, language: str) -> None:
        self.endings[summary.ending or UNKNOWN] += 1
        if not summary.results:
            self.stopped += 1
            return
        self.games += 1
        if record.private:
            self.private_games += 1
        else:
            self.groups.add(record.group)
        self.people.update(filter(None, (record.members[alias].user for alias in summary.results)))
        self.languages[language] += 1
        self.roles.update(result.card for result in summary.results.values())
        self.wins.update(summary.winning_teams)


async def usage_since(store: Store, since: int) -> tuple[Usage, dict[date, Usage]]:
    """In all, and for each day in UTC on which a game ended."""
    total, by_day = Usage(), defaultdict[date, Usage](Usage)
    languages: dict[int, str] = {}
    async for summary, record in feed_with_records(store, since):
        if record.group not in languages:
            languages[record.group] = await _language(store, record.group)
        day = datetime.fromtimestamp(summary.ended_at / SECOND, UTC).date()
        for usage in (total, by_day[day]):
            usage.add(summary, record, languages[record.group])
    return total, dict(sorted(by_day.items()))


async def _language(store: Store, group: int) -> str:
    found = await readable(store, RecordKind.GROUPS, [str(group)], Group, "it is skipped")
    record = found.get(str(group))
    return (record and record.language) or UNKNOWN

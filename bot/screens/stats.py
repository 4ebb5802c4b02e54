"""A group's leaderboards and last games, and a player's own record."""

from collections.abc import Iterable, Mapping

from bot.locales import N_, Words
from bot.screens import captions
from bot.screens.achievements import ACHIEVEMENT_WORDS
from bot.screens.aftermath import SIDES
from bot.screens.fitting import Part, fitted, length
from bot.screens.markup import bold, folded_away, isolated, lines, paragraphs
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.roster import Roster, card_name, role_name
from bot.screens.screen import Button, Keyboard, Screen, button, grid, keyboard
from eventstore.log.records import GameRecord
from eventstore.scores.leaderboard import EVENING_LEADERS, SPANS, Leaderboard, Score, Span
from eventstore.scores.totals import GroupScores, PlayerScores, RecentGame, Tally

LAST_GAMES = "last"
PAGES = (*SPANS, LAST_GAMES)
AFRESH = "afresh"
"""On a replay's button: post it even if it was posted before, since that is far up the chat."""

NO_GAMES = N_("No finished games yet. Play one!")
DAMAGED = N_("I cannot read these scores. No game is lost: ask whoever runs me to rebuild them.")

_TABS = {
    "week": N_("Week"),
    "month": N_("Month"),
    "all": N_("All time"),
    LAST_GAMES: N_("Last games"),
}
_TITLES: dict[Span, str] = {
    "week": N_("This week's leaderboard"),
    "month": N_("This month's leaderboard"),
    "all": N_("Leaderboard of all time"),
}
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_AND_MORE = "…"
_TONIGHT_ROOM = 300
"""In characters. The rest of a result needs most of the message."""


def standings(say: Words, board: Leaderboard) -> list[tuple[str, Score]]:
    """The leaders, with a number after any label that two people have played under."""
    named: dict[str, Score] = {}
    for leader in board.ranking:
        label, number = leader.label, 1
        while label in named:
            number += 1
            label = f"{leader.label} ({number})"
        named[label] = leader.score
    return [(isolated(label, always=say.right_to_left), score) for label, score in named.items()]


def as_many_as_fit(items: Iterable[str], room: int) -> list[str]:
    """For a list of about `room` characters. If any are left out, the last item says so."""
    shown: list[str] = []
    for item in items:
        room -= length(item) + len(" · ")
        if room < 0:
            return [*shown, _AND_MORE]
        shown.append(item)
    return shown


def tonight(say: Words, board: Leaderboard | None) -> str | None:
    if not board or not board.leaders:
        return None
    wins = [say.labelled(name, score.wins) for name, score in standings(say, board)]
    # A full board cannot tell whether more have played, so its last place stands for the rest.
    if len(wins) >= EVENING_LEADERS:
        wins[EVENING_LEADERS - 1 :] = [_AND_MORE]
    wins = as_many_as_fit(wins, _TONIGHT_ROOM)
    title = say.plural(
        "Wins tonight, in {count} game", "Wins tonight, in {count} games", board.games
    )
    # The line has no letter outside its names, so a mark must give its direction.
    direction = "\N{RIGHT-TO-LEFT MARK}" if say.right_to_left else ""
    return lines(bold(title), direction + " · ".join(wins))


def leaderboard(say: Words, span: Span, board: Leaderboard) -> Screen:
    title = bold("🏆 " + say(_TITLES[span]))
    if not board.games:
        text = lines(title, say("Nobody is on it yet. Win one game, and the top is yours."))
        return Screen(text, _tabs(say, span))
    best = standings(say, board)[: board.places]
    tallies = {name: Tally(score.wins, score.games) for name, score in best}
    ranked = list(tallies.values())
    leaders = (f"{_rank(each, ranked)} {_won(say, name, each)}" for name, each in tallies.items())
    teams = (
        _won(say, say(TEAM_WORDS[team].name), Tally(wins, board.games))
        for team, wins in sorted(board.team_wins.items(), key=lambda item: -item[1])
    )
    by_team = lines(bold(say("By team")), *teams) if board.team_wins else None
    return Screen(paragraphs(lines(title, *leaders), by_team), _tabs(say, span))


def last_games(
    say: Words, scores: GroupScores, records: Mapping[str, GameRecord], now: int
) -> Screen:
    games = [(game, records[game.game]) for game in scores.recent if game.game in records]
    told = (
        _recent_game(Roster(say, record), number, game, now)
        for number, (game, record) in enumerate(games, 1)
    )
    replays = [
        button(f"🎞 {say(captions.REPLAY)} {number}", "replay", record.id, AFRESH)
        for number, (_, record) in enumerate(games, 1)
        if not record.log_deleted
    ]
    text = fitted([bold("🎞 " + say("Last games"))], *told) if games else say(NO_GAMES)
    return Screen(text, _tabs(say, LAST_GAMES) + grid(replays))


def player_stats(say: Words, scores: PlayerScores) -> str:
    if not scores.total.games:
        return say(NO_GAMES)
    teams = (_won(say, say(TEAM_WORDS[team].name), tally) for team, tally in scores.by_team.items())
    cards = sorted(scores.by_card.items(), key=lambda item: -item[1].games)
    achievements = (
        _earned(say, achievement, count) for achievement, count in scores.achievements.items()
    )
    found = say(
        "Achievements: {earned} of {all}",
        earned=len(scores.achievements),
        all=len(ACHIEVEMENT_WORDS),
    )
    by_card = (
        say.labelled(card_name(say, card), f"{tally.wins}/{tally.games}") for card, tally in cards
    )
    return fitted(
        [
            _won(say, bold(say("Your record")), scores.total),
            say("Wins in a row: {now}. Best: {best}.", now=scores.streak, best=scores.best_streak),
        ],
        [bold(say("By team")), *teams],
        [bold(found), *achievements],
        [Part(folded_away(lines(bold(say("Wins by card dealt")), *by_card)), 1)],
    )


def _earned(say: Words, achievement: str, count: int) -> Part:
    name, story = map(say, ACHIEVEMENT_WORDS[achievement])
    times = f" ×{count}" if count > 1 else ""
    return Part(f"🎖 {bold(name)} · {story}{times}", 2, f"🎖 {bold(name)}{times}")


def _rank(tally: Tally, ranked: list[Tally]) -> str:
    """Those who tie all have the rank of the first of them."""
    rank = ranked.index(tally) + 1
    return _MEDALS[rank] if tally.wins and rank in _MEDALS else f"{rank}."


def _tabs(say: Words, shown: str) -> Keyboard:
    def tab(page: str) -> Button:
        text = say(_TABS[page])
        return button(text, "stats", "", page, style="primary" if page == shown else None)

    return keyboard(map(tab, SPANS), [tab(LAST_GAMES)])


def _recent_game(roster: Roster, number: int, game: RecentGame, now: int) -> list[Part]:
    say, parts = roster.say, [Part(f"{number}. {bold(roster.say.ago(now - game.ended_at))}")]
    sides = {_side_name(say, side): winners for side, winners in game.sides.items()}
    if game.winning_teams and not sides:
        sides = {say.listing(_side_name(say, team) for team in game.winning_teams): game.winners}
    for side, winners in sides.items():
        title = f"🏆 {side}"
        parts.append(
            Part(say.labelled(title, roster.names(winners)), 1, title) if winners else Part(title)
        )
    return parts if sides else [*parts, Part(say("Nobody wins."))]


def _side_name(say: Words, side: str) -> str:
    words = SIDES.get(side) or TEAM_WORDS.get(side)
    return say(words.name) if words else role_name(say, side)


def _won(say: Words, who: str, tally: Tally) -> str:
    return say.plural(
        "{who}: {count} win in {games} ({percent}%)",
        "{who}: {count} wins in {games} ({percent}%)",
        tally.wins,
        who=who,
        games=tally.games,
        percent=round(100 * tally.wins / tally.games),
    )

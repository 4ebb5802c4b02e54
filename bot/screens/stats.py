"""A group's leaderboard, and a player's own record."""

from collections.abc import Mapping

from bot.locales import N_, Words
from bot.screens.markup import bold, isolated, lines, paragraphs
from bot.screens.role_words.teams import TEAM_WORDS
from bot.screens.roster import card_name
from engine.rulesets import NEWEST
from eventstore.scores.totals import GroupScores, PlayerScores, Tally

_LEADERS = 10
_NO_GAMES = N_("No finished games yet. Play one!")
_ACHIEVEMENTS = {
    "swapped_twice": N_("Dizzy: won after being swapped twice"),
    "robbed_a_wolf": N_("Perfect crime: robbed a wolf and got away with it"),
    "changed_sides": N_("Sleepwalker: won for a new team without seeing the card"),
    "unsuspected": N_("Sheep's clothing: won as a wolf with no vote against"),
    "last_laugh": N_("Last laugh: won as the Tanner"),
    "parting_shot": N_("Parting shot: took a wolf along as the Hunter"),
}


def standings(
    say: Words, scores: GroupScores, tallies: Mapping[int, Tally]
) -> list[tuple[str, Tally]]:
    """The leaders, with a number after any label that two people have played under."""
    leaders = sorted(tallies.items(), key=lambda item: (-item[1].wins, item[1].games))[:_LEADERS]
    named: dict[str, Tally] = {}
    for user, tally in leaders:
        label, number = scores.labels[user], 1
        while label in named:
            number += 1
            label = f"{scores.labels[user]} ({number})"
        named[label] = tally
    return [(isolated(label, always=say.right_to_left), tally) for label, tally in named.items()]


def group_stats(say: Words, scores: GroupScores) -> str:
    if not scores.games:
        return say(_NO_GAMES)
    leaders = enumerate(standings(say, scores, scores.players), 1)
    return paragraphs(
        lines(
            bold("🏆 " + say("Leaderboard")),
            *(f"{rank}. {_won(say, name, tally)}" for rank, (name, tally) in leaders),
        ),
        lines(
            bold(say("By team")),
            *(
                _won(
                    say,
                    say(TEAM_WORDS[team.id].name),
                    Tally(scores.team_wins.get(team.id, 0), scores.games),
                )
                for team in NEWEST.teams
            ),
        ),
    )


def player_stats(say: Words, scores: PlayerScores) -> str:
    if not scores.total.games:
        return say(_NO_GAMES)
    teams = (_won(say, say(TEAM_WORDS[team].name), tally) for team, tally in scores.by_team.items())
    cards = sorted(scores.by_card.items(), key=lambda item: -item[1].games)
    achievements = [
        f"🎖 {say(_ACHIEVEMENTS[achievement])} ×{count}"
        for achievement, count in scores.achievements.items()
    ]
    return paragraphs(
        lines(
            _won(say, bold(say("Your record")), scores.total),
            say("Wins in a row: {now}. Best: {best}.", now=scores.streak, best=scores.best_streak),
        ),
        lines(bold(say("By team")), *teams),
        lines(
            bold(say("By card dealt")),
            *(_won(say, card_name(say, card), tally) for card, tally in cards),
        ),
        lines(bold(say("Achievements")), *achievements) if achievements else None,
    )


def _won(say: Words, who: str, tally: Tally) -> str:
    return say.plural(
        "{who}: {count} win in {games} ({percent}%)",
        "{who}: {count} wins in {games} ({percent}%)",
        tally.wins,
        who=who,
        games=tally.games,
        percent=round(100 * tally.wins / tally.games),
    )

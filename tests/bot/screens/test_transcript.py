"""All that players read in one game, kept as a file so that a change of wording shows in a diff.

After a change, run `python -m tests.bot.screens.test_transcript` and read the diff.
"""

from pathlib import Path
from random import Random

from bot.locales import words
from bot.replay import result
from bot.replay.model import replay_of
from bot.replay.story import own_story, step_screen, story
from bot.screens import guide
from bot.screens.lobby.editor import editor
from bot.screens.lobby.table import lobby
from bot.screens.markup import as_plain
from bot.screens.menus import menu
from bot.screens.play.heading import TimeLeft
from bot.screens.play.panel import panel
from bot.screens.play.table import table_screen
from bot.screens.recap import recap_screen
from bot.screens.roster import Roster
from bot.screens.screen import Screen
from bot.screens.secrets import secrets_text
from bot.screens.settings import settings_page
from bot.screens.stats import last_games, leaderboard, player_stats
from bot.table.model import table_of
from engine.game import commands as cmd
from engine.game.ended import ended_view
from engine.game.phase import Phase
from engine.game.view import view
from engine.rulesets import NEWEST
from eventstore.scores.feed import summarize
from eventstore.scores.scorekeeper import ScoresAfter
from eventstore.scores.totals import GroupScores, MemberScores, PlayerScores
from eventstore.service.recaps import Recap
from tests.games import NAMES, Table, play_round

TRANSCRIPT = Path(__file__).with_name("transcript.txt")


def screens(language):
    say, chance = words(language), Random(3)
    table = Table(NAMES[:6], (*NEWEST.from_keys("WWSRTDIV"), "witch"), seed=11)
    roster = Roster(say, table.game.record)

    def model(player=None):
        return table_of(view(table.state, player))

    def time():
        return TimeLeft(0, table.state.clock.length)

    def hands():
        return (secrets_text(roster, view(table.state, player)) for player in table.state.players)

    yield guide.welcome(say, "onuw_bot", hears_everything=False)
    yield from (
        guide.help_text(say, private=False),
        guide.rules(say),
        guide.role_rules(say, "seer"),
    )
    yield settings_page(say, table.state.lobby.settings, "basic", "main")
    yield lobby(roster, model())
    yield menu(roster, model(), "more")
    yield editor(roster, model(), "base")
    table.deal()
    yield panel(roster, model("p1"), time(), "", "Friends")
    while table.state.phase is Phase.NIGHT:
        yield table_screen(roster, model(), time())
        yield from hands()
        play_round(table, chance)
    table.send(
        cmd.Claim, player="p1", story={"role": "seer", "places": ["p2"], "faces": ["robber"]}
    )
    table.send(cmd.Claim, player="p2", story={"role": "seer"})
    yield table_screen(roster, model(), time())
    yield from hands()
    table.run_out_the_clock()
    yield table_screen(roster, model(), time())
    for player in table.state.players:
        table.send(cmd.Vote, player=player, target="p2" if player != "p2" else "p1")
    table.run_out_the_clock()
    replay, summary = replay_of(roster, table.handle), summarize(table.game)
    record = table.game.record
    members = {member.user: MemberScores() for member in record.members.values()}
    scores, _ = GroupScores().plus(summary, record, members)
    earned = {player: result.achievements for player, result in summary.results.items()}
    yield result.result(roster, replay, ScoresAfter(scores.evenings[0].board, earned))
    yield from (story(roster, replay), step_screen(roster, replay, 2))
    yield own_story(roster, replay, ended_view(table.state), "p1")
    yield leaderboard(say, "week", scores.boards["week"])
    yield last_games(say, scores, {record.id: record}, summary.ended_at + 300_000)
    yield recap_screen(say, Recap(scores.evenings[0], {record.id: record}))
    yield player_stats(say, PlayerScores().plus("game", summary.results["p1"]))


def transcript(language="en"):
    parts = []
    for screen in screens(language):
        text, keyboard, _ = screen if isinstance(screen, Screen) else Screen(screen)
        rows = (" ".join(f"[{button.text}]" for button in row) for row in keyboard)
        parts.append("\n".join([as_plain(text), *rows]))
    return "\n----\n".join(parts) + "\n"


def test_players_read_what_the_transcript_says():
    assert transcript() == TRANSCRIPT.read_text()


if __name__ == "__main__":
    TRANSCRIPT.write_text(transcript())

import pytest
from telegram.constants import MessageLimit

from bot.intake.labels import LONGEST_NAME
from bot.locales import words
from bot.screens.markup import as_plain
from bot.screens.recap import recap_screen
from bot.screens.stats import leaderboard, tonight
from eventstore.log.records import GameRecord, Member
from eventstore.scores.feed import summarize
from eventstore.scores.leaderboard import Leader, Leaderboard, Score
from eventstore.scores.totals import GroupScores, MemberScores
from eventstore.service.recaps import Recap
from tests.games import NAMES, random_game

SAY = words("en")


def people(count, length=0):
    return [f"P{number:03}".ljust(length, "x") for number in range(count)]


def scores_after(*games):
    """Each game is its winners and its losers. Gives the group's scores and its members'."""
    played = summarize(random_game(0, names=NAMES[:3]).game)
    result = played.results["p1"]
    group, members, users = GroupScores(), {}, {}
    for winners, losers in games:
        seated = {
            name: Member(users.setdefault(name, len(users) + 1), name, "")
            for name in (*winners, *losers)
        }
        results = {name: result.model_copy(update={"won": name in winners}) for name in seated}
        summary = played.model_copy(update={"results": results, "lie": None, "swap": None})
        record = GameRecord(id=played.game, group=-1, opened_at=0, members=seated)
        members = {each.user: MemberScores() for each in seated.values()} | members
        group, changed = group.plus(summary, record, members)
        members |= changed
    return group, members


def each_wins_once(names):
    return scores_after(*((names[at : at + 12], []) for at in range(0, len(names), 12)))


def recap_of(group):
    return as_plain(recap_screen(SAY, Recap(group.evenings[0], {})).text)


def tonight_of(group):
    return as_plain(tonight(SAY, group.evenings[0].board)).splitlines()[1]


@pytest.mark.parametrize(
    ("scores", "ranks"),
    [
        ([(2, 3), (2, 3), (1, 3), (0, 3), (0, 3)], "🥇 🥇 🥉 4. 4."),
        ([(3, 3), (2, 3), (2, 3), (2, 3), (1, 3)], "🥇 🥈 🥈 🥈 5."),
        ([(2, 2), (2, 3), (0, 3), (0, 3)], "🥇 🥈 3. 3."),
    ],
)
def test_people_with_the_same_wins_in_the_same_games_share_a_rank(scores, ranks):
    leaders = [Leader(n, f"P{n}", Score(*score, since=n)) for n, score in enumerate(scores)]
    text = leaderboard(SAY, "all", Leaderboard(name="all", games=3, leaders=leaders)).text
    assert [line.split()[0] for line in text.splitlines()[1:]] == ranks.split()


def test_a_newcomer_who_won_their_only_game_is_above_ten_who_won_one_of_two():
    ten = people(10)
    group, _ = scores_after((ten, []), (["Nia"], ten[:6]))
    rows = as_plain(leaderboard(SAY, "all", group.boards["all"]).text).split("\n\n")[0]
    shown = [row.split()[1].rstrip(":") for row in rows.splitlines()[1:]]
    assert shown == [*ten[6:], "Nia", *ten[:5]]


def test_wins_tonight_has_everybody_at_a_full_table_with_a_queue():
    names = people(18)
    group, _ = scores_after((names[:12], names[12:14]), (names[6:], names[:2]))
    wins = [2 if name in names[6:12] else 1 for name in names]
    expected = {f"{name}: {count}" for name, count in zip(names, wins, strict=True)}
    assert set(tonight_of(group).split(" · ")) == expected


@pytest.mark.parametrize("names", [people(25), people(60), people(14, LONGEST_NAME)])
def test_wins_tonight_stays_short_and_shows_that_it_leaves_people_out(names):
    group, _ = scores_after((names[:1], names[1:]))
    line = tonight_of(group)
    assert line.startswith(f"{names[0]}: 1 · ")
    assert line.endswith(" · …")
    assert len(line) < 330


@pytest.mark.parametrize("count", [12, 60])
def test_all_who_tie_share_the_crown_even_after_an_erasure(count):
    erased, *others = names = people(count)
    group, members = each_wins_once(names)
    assert all(name in recap_of(group) for name in names)
    del members[1]
    recap = recap_of(group.among(members))
    assert [name for name in names if name in recap] == others
    assert erased not in recap


def test_a_crown_for_hundreds_fits_in_a_message():
    recap = recap_of(each_wins_once(people(240, LONGEST_NAME))[0])
    assert "…, with 1 win." in recap
    assert len(recap) < MessageLimit.MAX_TEXT_LENGTH

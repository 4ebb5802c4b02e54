"""The end of a game. Nothing is secret any more, so this reads the replay and not a view."""

from collections.abc import Iterable, Iterator

from bot.locales import N_
from bot.replay.deaths import scored_card
from bot.replay.model import Replay
from bot.replay.winners import Win
from bot.screens import captions
from bot.screens.achievements import announcements
from bot.screens.fitting import CAPTION, Part, cut, fitted, height, length
from bot.screens.markup import bold, code, folded_away, lines, paragraphs
from bot.screens.role_words import ROLE_WORDS
from bot.screens.roster import COMPUTER_MARK, Roster
from bot.screens.screen import Screen, button, keyboard, read_press
from bot.screens.stats import tonight
from engine.game.events import StopCause
from engine.places import GUEST, Place, Player
from eventstore.scores.scorekeeper import ScoresAfter

_TITLE_ROOM = 150
"""What is left of a picture's caption for a group's title or a lesson."""
_ROOM = CAPTION - _TITLE_ROOM
_LINES = 13
"""At a small table, beside the three lines of the folded quote."""
_SMALL_TABLE = 5
_LINES_FOR_A_BIG_TABLE = 6
_MOST_AWARDS = 2
_PRIVATE_VERBS = ("replay", "coach", "share")

# The ranks of the parts. The last gives way first.
_TWIST, _EXCEPTION, _LOSS, _AWARD, _DEATHS, _PRAISE = range(1, 7)
_AWARD_STORY, _SECOND_TWIST, _FLAVOR = range(7, 10)

_STOPS: dict[StopCause, str] = {
    "stopped": N_("The game was stopped."),
    "operator": N_("The person who runs this bot has stopped the game. It will not be scored."),
    "no_votes": N_("Nobody voted, so the game is abandoned. It counts for no one."),
    "empty": N_("Everyone left, so the lobby is closed."),
    "idle": N_("Nothing happened for a long time, so the lobby is closed."),
}


def result(roster: Roster, replay: Replay, scores: ScoresAfter) -> Screen:
    say, game = roster.say, roster.game
    fold = _fold(roster, replay)
    reveal = _reveal(roster, replay, scores, _ROOM - length(fold) - 1)
    if wins := tonight(say, scores.tonight):
        with_wins = _fold(roster, replay, wins)
        if length(lines(reveal, with_wins)) <= _ROOM:
            fold = with_wins
    return Screen(
        lines(reveal, fold),
        keyboard(
            [
                button("🎞 " + say(captions.REPLAY), "replay", game),
                button("🎓 " + say(captions.COACH), "coach", game),
                button("📤 " + say(captions.SHARE), "share", game),
            ],
            [button("🔁 " + say(captions.PLAY_AGAIN), "again", game, style="success")],
        ),
    )


def stopped(roster: Roster, cause: StopCause, replay: Replay, by: Player | None = None) -> Screen:
    say, dealt = roster.say, bool(replay.columns)
    keeps_seats = cause in ("stopped", "operator", "no_votes")
    text = lines(
        say("{player} has stopped the game.", player=roster.name(by))
        if by and by != GUEST
        else say(_STOPS[cause]),
        say("Tap New game to start again with the same seats and deck.") if keeps_seats else None,
    )
    return Screen(
        paragraphs(text, _fold(roster, replay) if dealt else None),
        keyboard(
            [
                button("🎞 " + say(captions.REPLAY), "replay", roster.game) if dealt else None,
                button(
                    "🐺 " + say(captions.NEW_GAME),
                    "new",
                    roster.game if keeps_seats else "",
                    style="success",
                ),
            ]
        ),
        silent=cause not in ("stopped", "operator"),
    )


def in_private(ending: Screen, group: str) -> Screen:
    """A result or a stop, for a player's private chat, where no table can be opened."""
    rows = (
        [each for each in row if read_press(each.data or "").verb in _PRIVATE_VERBS]
        for row in ending.keyboard
    )
    title = group and bold(cut(group, _TITLE_ROOM - 1))
    return Screen(lines(title, ending.text), keyboard(*rows), silent=True)


def _reveal(roster: Roster, replay: Replay, scores: ScoresAfter, room: int) -> str:
    """The fullest wording that fits both a caption and a phone's screen."""
    seats = sum(1 for column in replay.columns if column.seat)
    most_lines = _LINES + max(0, min(seats - _SMALL_TABLE, _LINES_FOR_A_BIG_TABLE))
    for text in _wordings(roster, replay, scores):
        if length(text) <= room and _height(text) <= most_lines:
            return text
    return cut(text, room)


def _wordings(roster: Roster, replay: Replay, scores: ScoresAfter) -> Iterator[str]:
    """The fullest first. All say who died with which card, the ending, and who won."""
    meaning, *twists = replay.twist
    awards = list(announcements(roster, scores.earned))[:_MOST_AWARDS]
    dead = [column for column in replay.columns if column.dead]
    flips = [
        roster.say.labelled(
            f"⚰️ {roster.name(each.place)}", scored_card(roster.say, each.final, each.counts_as)
        )
        for each in dead
    ]
    lost = replay.loss_alone and roster.say("You lost this one.")

    def draft(award_parts: Iterable[Part]) -> list[list[Part]]:
        return [
            [
                Part(lines(*replay.deaths), _DEATHS, lines(*flips) or replay.deaths[0]),
                Part(" ".join([meaning, *twists[:1]]), _TWIST, meaning),
                *(Part(text, _SECOND_TWIST) for text in twists[1:]),
            ],
            [
                *(_win(roster, win) for win in replay.winners),
                Part(replay.loss_alone, _TWIST, lost),
                *(Part(text, _EXCEPTION) for text in replay.exceptions),
                *(Part(text, _LOSS) for text in replay.losses),
                Part(replay.last_word, _FLAVOR),
                *award_parts,
            ],
        ]

    with_stories = draft(Part(each.text, _AWARD_STORY, each.title) for each in awards)
    yield from _giving_way(with_stories, down_to=_DEATHS)
    yield from _giving_way(draft(Part(each.title, _AWARD) for each in awards), down_to=_TWIST)

    # So many have died or won that each can be named only once, and each card only by its emoji.
    signs = {
        each.place: ROLE_WORDS[each.final].emoji + (" 🏆" if each.won else "") for each in dead
    }
    fallen = "⚰️ " + " · ".join(f"{roster.name(place)} {sign}" for place, sign in signs.items())
    yield lines(
        fallen if dead else replay.deaths[0],
        meaning,
        *(
            _named(roster, win, [p for p in win.players if p not in signs])
            for win in replay.winners
        ),
        lost,
    )


def _giving_way(draft: list[list[Part]], down_to: int) -> Iterator[str]:
    """The whole text, then with a part less each time, until rank `down_to` has given way."""
    bare = ([part.shorter if part.rank >= down_to else part.text for part in row] for row in draft)
    shortest, text = fitted(*bare), fitted(*draft)
    while length(text) > length(shortest):
        yield text
        text = fitted(*draft, most=length(text) - 1)
    yield shortest


def _win(roster: Roster, win: Win) -> Part:
    return Part(
        f"{bold(win.headline)} {win.text}".strip(), _PRAISE, _named(roster, win, win.players)
    )


def _named(roster: Roster, win: Win, players: Iterable[Place]) -> str:
    return f"{bold(win.headline)} {roster.names(players)}".strip()


def _height(text: str) -> int:
    """A computer's mark stays on one line with its name."""
    return height(text.replace(f"{COMPUTER_MARK} ", f"{COMPUTER_MARK}\xa0"))


def _fold(roster: Roster, replay: Replay, preview: str | None = None) -> str:
    """A folded quote shows its first three lines, so the hashes come after those."""
    say = roster.say
    title = say("Proof of a fair deal, for game {game}", game=code(replay.game))
    hashes = lines(
        say("Seed: {seed}", seed=code(replay.seed)),
        say("End of the log: {hash}", hash=code(replay.head)),
    )
    if preview:
        return folded_away(paragraphs(preview, lines(title, hashes)))
    return folded_away(paragraphs(lines(title, say("Tap to unfold.")), hashes))

"""The end of a game. Nothing is secret any more, so this reads the replay and not a view."""

from itertools import islice

from bot.locales import N_
from bot.replay.model import Replay
from bot.replay.story import final_cards, reveal_text
from bot.screens import captions
from bot.screens.achievements import announcements
from bot.screens.markup import bold, code, folded_away, lines, paragraphs
from bot.screens.roster import Roster
from bot.screens.screen import Screen, button, keyboard, read_press
from bot.screens.stats import tonight
from engine.game.events import StopCause
from engine.places import GUEST, Player
from eventstore.scores.scorekeeper import ScoresAfter

_MOST_ANNOUNCED = 8
_STOPS: dict[StopCause, str] = {
    "stopped": N_("The game was stopped."),
    "operator": N_("The person who runs this bot has stopped the game. It will not be scored."),
    "no_votes": N_("Nobody voted, so the game is abandoned. It counts for no one."),
    "empty": N_("Everyone left, so the lobby is closed."),
    "idle": N_("Nothing happened for half an hour, so the lobby is closed."),
}


def result(roster: Roster, replay: Replay, scores: ScoresAfter) -> Screen:
    say, game = roster.say, roster.game
    swaps = [turn.text_of_move for turn in replay.turns if turn.text_of_move]
    awards = list(islice(announcements(roster, scores.earned), _MOST_ANNOUNCED))
    details = paragraphs(
        lines(*awards[1:]),
        lines(bold(say("Cards")), *final_cards(roster, replay)),
        lines(bold(say("Swaps")), *swaps) if swaps else say("No card moved."),
        lines(bold(say("Votes")), *replay.tally),
        tonight(say, scores.tonight),
        _proof(roster, replay),
    )
    text = paragraphs(*reveal_text(replay), *awards[:1], folded_away(details))
    return Screen(
        text,
        keyboard(
            [
                button("🎞 " + say(captions.REPLAY), "replay", game),
                button("🪞 " + say(captions.MY_STORY), "story", game),
            ],
            [button("🔁 " + say(captions.PLAY_AGAIN), "again", game, style="success")],
        ),
    )


def stopped(roster: Roster, cause: StopCause, replay: Replay, by: Player | None = None) -> Screen:
    say, dealt = roster.say, bool(replay.columns)
    keeps_seats = cause in ("stopped", "operator")
    text = lines(
        say("{player} has stopped the game.", player=roster.name(by))
        if by and by != GUEST
        else say(_STOPS[cause]),
        say("Tap New game to start again with the same seats and deck.") if keeps_seats else None,
    )
    return Screen(
        paragraphs(text, folded_away(_proof(roster, replay)) if dealt else None),
        keyboard(
            [
                button("🎞 " + say(captions.REPLAY), "replay", roster.game) if dealt else None,
                button(
                    "🐺 " + say(captions.NEW_GAME),
                    "new",
                    roster.game * keeps_seats,
                    style="success",
                ),
            ]
        ),
        silent=not keeps_seats,
    )


def in_private(ending: Screen, group: str) -> Screen:
    """A result or a stop, for a player's private chat, where no table can be opened."""
    rows = (
        [each for each in row if read_press(each.data or "").verb in ("replay", "story")]
        for row in ending.keyboard
    )
    return Screen(lines(group and bold(group), ending.text), keyboard(*rows), silent=True)


def _proof(roster: Roster, replay: Replay) -> str:
    say = roster.say
    return lines(
        say("Proof of a fair deal, for game {game}", game=code(replay.game)),
        say("Seed: {seed}", seed=code(replay.seed)),
        say("End of the log: {hash}", hash=code(replay.head)),
    )

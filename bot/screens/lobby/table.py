"""The lobby's own message."""

from bot.locales import Words
from bot.screens import captions
from bot.screens.lobby.deck import deck_summary, fit_button, pace_summary
from bot.screens.markup import bold, code, folded_away, lines, paragraphs, passing
from bot.screens.play.comings import queue_line
from bot.screens.play.learning import learning_buttons
from bot.screens.roster import Roster
from bot.screens.screen import Button, Screen, button, keyboard
from engine.game.view import View
from engine.places import MIN_PLAYERS


def lobby(roster: Roster, view: View) -> Screen:
    say, game, seated = roster.say, roster.game, len(view.players)
    host = roster.name(view.host)
    if len(view.people) < view.rules.max_players:
        invitation = say("Tap Join to play. When all are in, {host} taps Deal.", host=host)
    else:
        invitation = say(
            "Every seat is taken, so {host} taps Deal. Tap Join to queue for the next game.",
            host=host,
        )
    queue = queue_line(roster, view)
    locked = "🔒 " + say("{host} has locked the deck and the pace.", host=host)
    text = paragraphs(
        lines(bold("🐺 " + say("One Night Ultimate Werewolf")), passing(invitation)),
        lines(
            bold(say("Players: {count}", count=seated)),
            roster.names(view.players),
            more_players(say, MIN_PLAYERS - seated) if seated < MIN_PLAYERS else None,
        ),
        lines(*_seat_changes(roster, view), queue and passing(queue)),
        deck_summary(say, view),
        lines(pace_summary(say, view), locked if view.locked else None),
        folded_away(
            lines(say("The shuffle is already fixed. Its fingerprint:"), code(view.commitment))
        ),
    )
    # Every button is always there, so that no tap moves another under the finger. The last row
    # is harmless, since it is what slides there when a menu below it closes.
    return Screen(
        text,
        keyboard(
            [join_button(roster), button("🚪 " + say(captions.LEAVE), "leave", game)],
            [
                button("🃏 " + say(captions.ROLES), "editor", game),
                button("⏱ " + say(captions.PACE), "pace", game),
            ],
            [
                button("🤖 " + say(captions.ADD_COMPUTER), "computer", game),
                button("🤖 " + say(captions.FILL), "fill", game),
            ],
            [button(say(captions.REMOVE_COMPUTER), "uncomputer", game), fit_button(roster)],
            [button("▶️ " + say(captions.DEAL), "deal", game, style="primary")],
            [*learning_buttons(roster), button("👑 " + say(captions.HOST), "host", game)],
        ),
    )


def join_button(roster: Roster) -> Button:
    return button("🙋 " + roster.say(captions.JOIN), "join", roster.game, style="success")


def more_players(say: Words, count: int) -> str:
    return say.plural(
        "{count} more player is needed. A computer will do.",
        "{count} more players are needed. Computers will do.",
        count,
    )


def _seat_changes(roster: Roster, view: View) -> list[str]:
    say, changes = roster.say, []
    if view.moved:
        moved = say(
            "To make room for the queue, {players} will sit this one out. Those who did "
            "not vote go first, then those who have played the most games in a row.",
            players=roster.mentions(view.moved),
        )
        changes.append("🔄 " + moved)
    if view.dropped:
        dropped = say(
            "{players} seemed to be away, so I have kept no seat. Tap Join to come back.",
            players=roster.mentions(view.dropped),
        )
        changes.append("💤 " + dropped)
    return changes

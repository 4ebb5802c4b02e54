"""The lobby's own message."""

from bot.locales import Words
from bot.screens import captions
from bot.screens.buttons import help_button, more_button, offered_buttons, table_buttons
from bot.screens.fitting import ORNAMENT, Paragraph, Part, fitted, foldable
from bot.screens.limits import most_lines
from bot.screens.lobby.deck import PACE_NAMES, deck_count, misfit, pace_summary
from bot.screens.markup import bold, code, folded_away, lines, passing
from bot.screens.roster import Roster, card_list
from bot.screens.screen import Screen, button, keyboard
from bot.table import actions as act
from bot.table.model import Table
from engine.game.view import View
from engine.places import MIN_PLAYERS

_NAMED_IN_THE_QUEUE = 4


def lobby(roster: Roster, table: Table) -> Screen:
    say, view = roster.say, table.view
    name = Part(bold("🐺 " + say("One Night Ultimate Werewolf")), ORNAMENT)
    count = bold(say("Players: {count}", count=len(view.players)))
    players: Paragraph = [count, foldable(roster.names(view.players))]
    queue = queue_line(roster, view)
    text = fitted(
        [name, passing(what_next(roster, view))],
        [*players, *_seat_changes(roster, view), queue and passing(queue), *_deck(roster, view)],
        most_lines=most_lines(table),
    )
    # Every button is always there, so that no tap moves another under the finger. The last row
    # changes nothing, since it is what slides there when a menu below it closes.
    roles = button("🃏 " + say(captions.ROLES), "editor", roster.game)
    keys = keyboard(
        [*offered_buttons(roster, table, act.Join, act.Leave), *table_buttons(roster)],
        offered_buttons(roster, table, act.FillWithComputers, act.Deal),
        [roles, help_button(roster), more_button(roster)],
    )
    return Screen(text, keys)


def more_players(say: Words, count: int) -> str:
    return say.plural(
        "{count} more player is needed. A computer will do.",
        "{count} more players are needed. Computers will do.",
        count,
    )


def queue_line(roster: Roster, view: View, most: int = _NAMED_IN_THE_QUEUE) -> str | None:
    if not view.queue:
        return None
    waiting = roster.some_names(view.queue, most)
    return "🙋 " + roster.say("In the queue for a seat: {players}", players=waiting)


def what_next(roster: Roster, view: View) -> str:
    say, host = roster.say, roster.name(view.host)
    if len(view.people) < view.rules.max_players:
        return say("Tap Join to play. When all are in, {host} taps Deal.", host=host)
    return say(
        "Every seat is taken, so {host} taps Deal. Tap Join to queue for the next game.", host=host
    )


def _deck(roster: Roster, view: View) -> list[Part | str | None]:
    """A folded quote shows its first three lines, so the cards are in view and the hash is not."""
    say, pace, seated = roster.say, view.settings.pace, len(view.players)
    summary = [bold(deck_count(say, view))]
    if pace != "normal":
        summary.append("⏱ " + say(PACE_NAMES[pace]))
    if view.locked:
        summary.append("🔒")
    details = lines(
        card_list(say, view.deck),
        pace_summary(say, view),
        say("The shuffle is already fixed. Its fingerprint:"),
        code(view.commitment),
    )
    advice = misfit(say, view)
    return [
        Part(more_players(say, MIN_PLAYERS - seated), ORNAMENT + 1)
        if seated < MIN_PLAYERS
        else None,
        " · ".join(summary),
        advice and "⚠️ " + advice,
        folded_away(details),
    ]


def _seat_changes(roster: Roster, view: View) -> list[Part]:
    say, changes = roster.say, []
    if view.moved:
        moved = roster.mentions(view.moved)
        changes.append("🔄 " + say("{players} will sit this one out.", players=moved))
    if view.dropped:
        dropped = roster.mentions(view.dropped)
        changes.append("💤 " + say("{players} seemed to be away. Tap Join!", players=dropped))
    return [Part(change, 1) for change in changes]

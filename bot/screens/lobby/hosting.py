"""The menu of the host's controls: in the lobby, and while the game is played."""

from bot.locales import N_
from bot.screens import captions
from bot.screens.markup import lines
from bot.screens.play.telling import withdraw_button
from bot.screens.roster import Roster
from bot.screens.screen import Button, Screen, button, grid, keyboard
from engine.game.phase import Phase
from engine.game.view import View

HOST_PAGES = {"unseat": N_("Unseat"), "crown": N_("New host")}


def lobby_menu(roster: Roster, view: View, page: str) -> Screen:
    say, game = roster.say, roster.game
    if page == "unseat":
        task = say("Tap a name to unseat that player. They stay out until the next game.")
    else:
        task = say("Tap a name to make that player the host.")
    # Whoever was unseated keeps a button, so that the other names stay where they are.
    names = [
        button("✖ " * (player in view.barred) + roster.label(player), page, game, player)
        for player in sorted({*view.people, *view.barred}, key=roster.label)
    ]
    tabs = [
        button(("📂 " if name == page else "📁 ") + say(words), "page", game, name)
        for name, words in HOST_PAGES.items()
    ]
    if view.locked:
        lock = button("🔓 " + say("Unlock the deck and the pace"), "lock", game, 0)
    else:
        lock = button("🔒 " + say("Lock the deck and the pace"), "lock", game, 1)
    return Screen(
        lines(_heading(roster, view), task),
        keyboard(*grid(names, 5), tabs, [lock], _last_row(roster)),
        silent=True,
    )


def menu_in_play(roster: Roster, view: View) -> Screen:
    say, game = roster.say, roster.game
    if view.phase is Phase.NIGHT:
        return Screen(_heading(roster, view), keyboard(_last_row(roster)), silent=True)
    text = lines(
        _heading(roster, view),
        say(
            "If a player has done nothing since dawn, tap their name. Unless they speak up "
            "within 30 seconds, a computer votes for them."
        ),
        "🚪 " + say("If you must go, you can leave your own vote to a computer."),
    )
    names = [
        button("💤 " * (player not in view.present) + roster.label(player), "away", game, player)
        for player in view.people
    ]
    go = button("🚪 " + say("I must go"), "away", game)
    vote = button("🗳 " + say("Start the vote"), "startvote", game)
    by_day = [withdraw_button(roster), vote] if view.phase is Phase.DAY else []
    return Screen(text, keyboard(*grid(names, 5), by_day, [go], _last_row(roster)), silent=True)


def call(roster: Roster, player: str) -> Screen:
    say = roster.say
    text = say(
        "{player}, are you there? Tap within 30 seconds, or a computer will vote for you.",
        player=roster.mention(player),
    )
    here = button("👋 " + say("I am here"), "stay", roster.game, style="success")
    return Screen("💤 " + text, keyboard([here]))


def _heading(roster: Roster, view: View) -> str:
    host = roster.name(view.host)
    return "👑 " + roster.say("{host} is the host. Admins have the same powers.", host=host)


def _last_row(roster: Roster) -> list[Button]:
    say, game = roster.say, roster.game
    return [
        button("🛑 " + say(captions.STOP), "stop", game, style="danger"),
        button(say(captions.DONE), "done", game, style="primary"),
    ]

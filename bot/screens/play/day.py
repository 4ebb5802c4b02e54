"""The day, whose message carries the board."""

from bot.screens import captions
from bot.screens.markup import folded_away, lines, paragraphs, passing
from bot.screens.notes import announcements
from bot.screens.play.board import board
from bot.screens.play.comings import comings_and_goings
from bot.screens.play.learning import learning_buttons
from bot.screens.play.remarks import remark_buttons
from bot.screens.play.telling import key_to_marks, shared_story_keys
from bot.screens.roster import Roster, card_list
from bot.screens.screen import Keyboard, button, keyboard
from engine.game.view import View


def text(roster: Roster, view: View) -> str:
    say = roster.say
    waiting = say("Waiting for: {players}", players=roster.mentions(view.waiting_for))
    return paragraphs(
        passing(
            say(
                "Tap What I saw. Cards may have moved, yours too! Then tell your story, "
                "true or not: reply to this message, or tap a role. Tap Ready to vote."
            )
        ),
        lines(*announcements(roster, view.announcements)),
        say("In wake order: {cards}", cards=card_list(say, view.deck)),
        passing(folded_away(marks)) if (marks := key_to_marks(roster, view)) else None,
        board(roster, view),
        comings_and_goings(roster, view),
        passing(waiting if view.waiting_for else say("Everyone is ready.")),
    )


def choices(roster: Roster, view: View) -> Keyboard:
    return shared_story_keys(roster, view) + controls(roster, view)


def controls(roster: Roster, view: View) -> Keyboard:
    say, game = roster.say, roster.game
    is_ready = view.secrets and view.secrets.player not in view.waiting_for
    return keyboard(
        remark_buttons(roster, view, "ask", "accuse", "vouch", "deny"),
        [*remark_buttons(roster, view, "intend"), *learning_buttons(roster)],
        [
            None
            if is_ready
            else button("✅ " + say(captions.READY), "ready", game, style="success"),
            button("⏳ " + say(captions.ONE_MORE_MINUTE), "extend", game),
        ],
    )

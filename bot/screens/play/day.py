"""The day, whose message is the board of claims."""

from collections import Counter

from bot.screens import captions
from bot.screens.actions import claim_text
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.notes import announcements
from bot.screens.roster import Roster, card_list, card_name
from bot.screens.screen import Keyboard, button, grid, keyboard
from engine.game.view import View


def text(roster: Roster, view: View) -> str:
    say = roster.say
    return paragraphs(
        lines(
            say("Tap What I saw. Cards may have moved, yours too!"),
            say("Talk, and find a wolf. Tap a role to claim it, true or not. Tap Ready to vote."),
        ),
        lines(*announcements(roster, view.announcements)),
        lines(bold(say("The deck, in wake order")), card_list(say, view.deck)),
        _claims(roster, view),
        say("Waiting for: {players}", players=roster.names(view.waiting_for)),
    )


def _claims(roster: Roster, view: View) -> str | None:
    if not view.claims:
        return None
    say, claims = roster.say, view.claims
    contested = Counter(story.role for story in claims.values()) - Counter(view.deck)
    return lines(
        bold(say("Claims")),
        *(
            f"{roster.name(player)}: {claim_text(roster, claims[player])}"
            + " ⚠️" * (claims[player].role in contested)
            for player in view.players
            if player in claims
        ),
        "⚠️ " + say("More claims than cards.") if contested else None,
    )


def choices(roster: Roster, view: View) -> Keyboard:
    say, game = roster.say, roster.game
    roles = dict.fromkeys(view.deck)
    return grid([button(card_name(say, card), "claim", game, card) for card in roles]) + keyboard(
        [
            button("✅ " + say(captions.READY), "ready", game),
            button("⏳ " + say(captions.ONE_MORE_MINUTE), "extend", game),
        ]
    )

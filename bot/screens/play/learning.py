"""What a newcomer can look up at any time, in pop-ups."""

from bot.screens import captions, guide
from bot.screens.markup import pages
from bot.screens.roster import Roster
from bot.screens.screen import Button, button
from engine.game.view import View


def learning_buttons(roster: Roster) -> list[Button]:
    say = roster.say
    return [
        button("❔ " + say(captions.HOW_TO_PLAY), "howto", roster.game),
        button("📖 " + say(captions.THE_CARDS), "cards", roster.game),
    ]


def the_cards(roster: Roster, view: View) -> str:
    cards = dict.fromkeys(view.deck + view.rules.extra_center(view.deck))
    return pages(*(guide.role_rules(roster.say, card, view, brief=True) for card in cards))

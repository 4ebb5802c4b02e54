"""A round of the night."""

from bot.screens import captions
from bot.screens.markup import lines, paragraphs, passing
from bot.screens.notes import announcements
from bot.screens.play.learning import learning_buttons
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, button, keyboard, packed
from engine.game.view import Secrets, View
from engine.places import Places


def text(roster: Roster, view: View) -> str:
    say = roster.say
    if view.round == 1:
        advice = say("Tap My card. Only you see it, and it says what to do.")
    else:
        advice = say("Tap My card again: you may have news, or more to do.")
    return paragraphs(
        passing(advice),
        say("Seats: {players}", players=roster.mentions(view.players)),
        lines(*announcements(roster, view.announcements)),
    )


def choices(roster: Roster, view: View) -> Keyboard:
    """All that anyone could choose, or with a player's own view, what they can."""
    say, game, secrets = roster.say, roster.game, view.secrets
    legal = _legal(view, secrets) if secrets else view.places
    players, center, other = (
        [button(roster.label(at), "pick", game, view.round, at) for at in places if at in legal]
        for places in (view.players, view.center, view.rules.extra_answers(view.deck))
    )
    may_not_pass = secrets and (
        secrets.final or (secrets.question and not secrets.question.optional)
    )
    skip = None if may_not_pass else button(say(captions.SKIP), "act", game, view.round)
    return packed(players, most_rows=5) + keyboard(center, other, [skip], learning_buttons(roster))


def _legal(view: View, secrets: Secrets) -> Places:
    if secrets.final:
        return ()
    if secrets.question:
        return tuple(place for option in secrets.question.options for place in option.among)
    return tuple(suspect for suspect in view.players if suspect != secrets.player)

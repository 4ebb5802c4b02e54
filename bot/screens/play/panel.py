"""One player's own panel."""

from bot.screens import captions
from bot.screens.markup import bold, lines, paragraphs
from bot.screens.play.heading import phase_name
from bot.screens.play.table import PHASES
from bot.screens.roster import Roster
from bot.screens.screen import Screen, button
from bot.screens.secrets import secrets_text
from engine.game.phase import Phase
from engine.game.view import View


def panel(roster: Roster, view: View, group: str, *, shown: bool) -> Screen:
    """Neutral until its player asks: a new message can appear on a lock screen."""
    say = roster.say
    typed = {
        Phase.NIGHT: say("You can also type: /act Ben, /act 1 3, or /act skip."),
        Phase.VOTE: say("You can also type: /wvote Ben."),
    }
    text = paragraphs(
        lines(bold(f"{phase_name(roster, view)} · {group}")),
        secrets_text(roster, view, on_panel=True)
        if shown
        else say("Tap Show when nobody can see your screen."),
        typed.get(view.phase),
    )
    show = button("👁 " + say(captions.SHOW), "show", roster.game, view.period)
    return Screen(text, ((show,), *PHASES[view.phase].choices(roster, view)))

"""One player's own panel, in their private chat or seen by them alone in the group."""

from collections.abc import Sequence

from bot.screens import captions
from bot.screens.markup import bold, lines, paragraphs, passing
from bot.screens.notes import announcements
from bot.screens.play import day
from bot.screens.play.board import board
from bot.screens.play.heading import TimeLeft, clock_line, phase_name
from bot.screens.play.remarks import remark_step
from bot.screens.play.table import PHASES
from bot.screens.play.telling import panel_step
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, Screen, button
from bot.screens.secrets import secrets_text
from engine.game.phase import Phase
from engine.game.statements import Remark
from engine.game.view import View


def panel(
    roster: Roster,
    view: View,
    group: str | None,
    *,
    shown: bool,
    time: TimeLeft | None = None,
    picks: Sequence[str] = (),
    remark: Remark | None = None,
) -> Screen:
    """Until it is `shown` it is given the table's view: a new message can appear on a lock screen.

    Away from its `group`, it also says what the table's message does. `picks` is a story so far.
    """
    say, title = roster.say, phase_name(roster, view)
    step, choices = own_choices(roster, view, picks, remark)
    text = paragraphs(
        lines(bold(f"{title} · {group}" if group else title), clock_line(roster, view, time)),
        secrets_text(roster, view, on_panel=True)
        if shown
        else passing(say("Tap Show when nobody can see your screen.")),
        None if group is None else _from_afar(roster, view, shown),
        step,
    )
    return Screen(text, _show(roster, view, shown=shown) + choices)


def own_choices(
    roster: Roster, view: View, picks: Sequence[str], remark: Remark | None
) -> tuple[str, Keyboard]:
    """The buttons that this player can use now, and by day what they ask."""
    if view.phase is not Phase.DAY or not view.secrets:
        return "", PHASES[view.phase].choices(roster, view)
    if remark:
        step, keys = remark_step(roster, view, view.secrets.player, remark)
    else:
        step, keys = panel_step(roster, view, view.secrets.player, picks)
    return step, keys + day.controls(roster, view)


def closed_panel(roster: Roster, view: View) -> Screen:
    """What is sent to the group for one member, and so all that an older server could post."""
    return Screen(
        "🎛 " + roster.say("Opening your panel…"), _show(roster, view, shown=False), silent=True
    )


def _show(roster: Roster, view: View, *, shown: bool) -> Keyboard:
    """At night it keeps its place, since any choice may lead to a look."""
    if shown and view.phase is not Phase.NIGHT:
        return ()
    has_more = not shown or (view.secrets and view.secrets.look_waiting)
    text = "👁 " + roster.say(captions.SHOW)
    return (
        (button(text, "show", roster.game, view.period, style="primary" if has_more else None),),
    )


def _from_afar(roster: Roster, view: View, shown: bool) -> str:
    say, me = roster.say, view.secrets and view.secrets.player
    example = roster.name(next(player for player in view.players if player != me))
    if view.phase is Phase.DAY:
        typed = say("You can also type your story after /claim.")
    elif view.phase is Phase.VOTE:
        typed = say("You can also type: /wvote {player}.", player=example)
    else:
        typed = say("You can also type: /act {player}, /act 1 3, or /act skip.", player=example)
    # Only a panel that is being read is worth an edit for each claim.
    news = (lines(*announcements(roster, view.announcements)), board(roster, view)) if shown else ()
    return paragraphs(*news, passing(typed))

"""The buttons with which a person asks, accuses, vouches, denies, or names their vote."""

from collections.abc import Mapping

from bot.locales import N_
from bot.screens import captions
from bot.screens.roster import Roster
from bot.screens.screen import Button, Keyboard, button, grid, keyboard
from engine.game.statements import Remark
from engine.game.view import View
from engine.places import Player

CAPTIONS: Mapping[Remark, str] = {
    "ask": captions.ASK,
    "accuse": captions.ACCUSE,
    "vouch": captions.VOUCH,
    "deny": captions.DENY,
    "intend": captions.MY_VOTE,
}
WHOM: Mapping[Remark, str] = {
    "ask": N_("Tap the player whose story you want to hear."),
    "accuse": N_("Tap the player you accuse."),
    "vouch": N_("Tap the player you believe."),
    "intend": N_("Tap the player you say you will vote for. It does not bind you."),
}


def remark_buttons(roster: Roster, view: View, *kinds: Remark) -> list[Button]:
    offered = kinds if view.rules.has_remarks else ()
    return [button(roster.say(CAPTIONS[kind]), "say", roster.game, kind) for kind in offered]


def target_keys(roster: Roster, view: View, speaker: Player, kind: Remark) -> Keyboard:
    others = (player for player in view.players if player != speaker)
    return grid([button(roster.label(each), "say", roster.game, kind, each) for each in others], 5)


def remark_step(roster: Roster, view: View, speaker: Player, kind: Remark) -> tuple[str, Keyboard]:
    """On a panel, it takes the place of the story's step."""
    back = button("◀️ " + roster.say(captions.BACK), "say", roster.game)
    return roster.say(WHOM[kind]), target_keys(roster, view, speaker, kind) + keyboard([back])

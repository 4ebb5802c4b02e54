"""The buttons on a screen that one player has to themselves: a panel, or a game alone."""

from bot.screens import captions
from bot.screens.buttons import (
    back_button,
    help_button,
    labelled,
    more_button,
    offered_buttons,
    page_button,
    table_buttons,
)
from bot.screens.menus import menu_page
from bot.screens.play.table import PHASES
from bot.screens.roster import Roster
from bot.screens.screen import Keyboard, keyboard, packed
from bot.screens.steps import choice_caption, step_prompt
from bot.table import actions as act
from bot.table.drafts import Draft
from bot.table.model import Table
from engine.stories.packing import pack_picks
from engine.stories.telling import Lineup


def own_keys(roster: Roster, table: Table, page: str) -> tuple[str | None, Keyboard]:
    """The buttons of a page, and the question that they answer if they do."""
    if page == Draft.STORY and table.me and table.me.step:
        question, choices = story_step(roster, table)
        return question, choices + _ways_out(roster, table)
    if page and (menu := menu_page(roster, table, page, close=back_button(roster, ""))):
        return menu
    first_row = offered_buttons(roster, table, act.ShowCard)
    if table.offers(act.Tell):
        first_row.append(page_button(roster, "✍️ " + roster.say(captions.OWN_STORY), Draft.STORY))
    if roster.alone:
        first_row += table_buttons(roster)
    last_row = [help_button(roster), more_button(roster)]
    return None, keyboard(first_row) + PHASES[table.view.phase].keys(roster, table, last_row)


def story_step(roster: Roster, table: Table) -> tuple[str, Keyboard]:
    assert table.me
    assert table.me.step
    step = table.me.step
    choices = [
        labelled(roster, choice_caption(roster, step, choice), action)
        for choice, action in zip(step.choices, table.offers(act.Tell), strict=False)
    ]
    return step_prompt(roster, table.me.seat.player, step), packed(choices, most_rows=6)


def _ways_out(roster: Roster, table: Table) -> Keyboard:
    assert table.me
    assert table.me.step
    say, picks = roster.say, table.me.picks
    back = back_button(roster, "")
    if picks:
        earlier = act.Tell(pack_picks(Lineup.of(table.view), picks[:-1]))
        return keyboard([labelled(roster, back.text, earlier)])
    # The one step that is offered beyond the roles leads to the player's own mark.
    beyond = table.offers(act.Tell)[len(table.me.step.choices) :]
    mark = [labelled(roster, "🏷 " + say("My mark"), action) for action in beyond]
    return keyboard([back, *mark, *offered_buttons(roster, table, act.Withdraw)])

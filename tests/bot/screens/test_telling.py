from random import Random

from bot.screens.play.telling import panel_step, shared_step, shared_story_keys
from telegram.constants import InlineKeyboardMarkupLimit

from bot.delivery.popups import paged
from bot.locales import words
from bot.screens.roster import Roster
from bot.screens.screen import read_press
from engine.game.view import view
from engine.rulesets import NEWEST
from engine.stories.telling import UNTOLD, Lineup, tell
from tests.games import FOURTEEN, random_table


def test_every_step_of_every_role_has_a_shared_button_and_a_popup_of_one_page():
    untold, say = set(NEWEST.roles), words("en")
    for seed in range(200):
        if not untold:
            break
        table, chance = random_table(seed, names=FOURTEEN), Random(seed)
        seen, roster = view(table.state, "p1"), Roster(say, table.game.record)
        keys = shared_story_keys(roster, seen)
        assert max(map(len, keys)) <= InlineKeyboardMarkupLimit.BUTTONS_PER_ROW
        offered = {arg for row in keys for each in row for arg in read_press(each.data).args}
        for role in sorted(untold & set(seen.deck)):
            picks = (role,)
            while step := tell(Lineup.of(seen), "p1", picks).next:
                assert set(step.choices) <= offered | {UNTOLD}, picks
                assert len(paged(say, shared_step(roster, seen, "p1", step))) == 1
                assert panel_step(roster, seen, "p1", picks)[1]
                picks += (chance.choice(step.choices),)
            untold.remove(role)
    assert not untold

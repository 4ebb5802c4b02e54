import json
import re

from bot.replay.page import page
from engine.night.actions import Looked, Moved, only
from tests.bot.replay.tables import replayed, table_of
from tests.games import NAMES, random_game


def test_in_any_game_the_eye_is_on_the_cards_that_were_seen_and_on_no_other():
    movers = ("witch", "robber", "doppelganger", "alpha_wolf", "insomniac", "seer", "revealer")
    seen_and_then_moved = 0
    for seed in range(30):
        table = random_game(seed, names=NAMES[:4], roles=(*movers, "villager"))
        replay, state = replayed(table), table.state
        data = json.loads(re.search(r"data-replay='(.*?)'", page(replay).decode())[1])
        shown = set()
        for frame in data["frames"]:
            cards, signs = frame["cards"], frame["signs"]
            shown |= {(*signs["awake"], state.dealt[cards[p]]) for p in signs.get("seen", ())}
        assert shown == {(look.by, look.face) for look in only(Looked, state.actions)}, seed
        seen_and_then_moved += sum(
            turn.cards[look.place] != look.card for turn in replay.turns for look in turn.looks
        )
    assert seen_and_then_moved > 5


def test_a_second_move_by_one_player_is_a_turn_of_its_own():
    replay = table_of(3, Moved("p1", ("p2", "p3")), Moved("p1", ("p2", "c1")))
    assert [turn.ring for turn in replay.turns] == [("p2", "p3"), ("p2", "c1")]

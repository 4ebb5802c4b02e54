"""The reveal, once a game has ended."""

from bot.miniapp.rendering.parts import Json
from bot.replay.model import replay_of
from bot.screens import captions
from bot.screens.markup import as_plain
from bot.screens.roster import Roster
from eventstore.service.handle import GameHandle

PLAY_AGAIN = "again"
COACH = "coach"
"""The verbs of the result's buttons."""


def coach_offer(roster: Roster) -> Json:
    return {"label": "🎓 " + roster.say(captions.COACH), "verb": COACH, "args": [], "style": None}


def ending(roster: Roster, game: GameHandle) -> Json:
    from bot.replay.page import playback  # A bot with no table does not load the templates.

    replay, again = replay_of(roster, game), "🔁 " + roster.say(captions.PLAY_AGAIN)
    return {
        "headline": as_plain(replay.headline),
        "verdict": list(map(as_plain, replay.verdict)),
        "again": {"label": again, "verb": PLAY_AGAIN, "args": [], "style": "primary"},
        "places": [
            {
                "id": column.place,
                "dealt": column.dealt,
                "final": column.final,
                "counts_as": column.counts_as,
                "dead": column.dead,
                "won": column.won,
                "voted_for": column.voted_for,
            }
            for column in replay.columns
        ],
        "replay": playback(replay),
    }

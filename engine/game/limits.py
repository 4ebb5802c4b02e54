"""The times and counts that are the same at any pace. The others are in `engine/waits.py`."""

from engine.settings import MINUTE, SECOND
from engine.waits import USUAL_WAITS

LOBBY_IDLE = USUAL_WAITS.lobby_idle
LAST_CALL = 3 * SECOND
"""Time to change one's mind once everybody has voted, or chosen before an early dawn."""
LAST_REMINDER = MINUTE
"""How long before its end the day's message is posted again, unless the game is slow."""
MOST_EXTENSIONS = 15
COMMANDS_PER_PERIOD = 100
LONGEST_QUEUE = 40

"""The fixed times and counts of a game."""

from engine.settings import MINUTE, SECOND

LOBBY_IDLE = 30 * MINUTE
ANYONE_DEALS_AFTER = MINUTE
ANYONE_STOPS_AFTER = 5 * MINUTE
LAST_CALL = 3 * SECOND
"""Time to change one's mind once everybody has voted, or chosen before an early dawn."""
LAST_REMINDER = MINUTE
"""How long before its end the day's message is posted again."""
EXTENSION = MINUTE
MOST_EXTENSIONS = 15
LONG_PHASE = 30 * MINUTE
"""From this length on a phase has a reminder, and silence in it is no sign of a stuck game."""
COMMANDS_PER_PERIOD = 100
LONGEST_QUEUE = 40
HURRY = 30 * SECOND
"""What is left of the day once two thirds of the people are ready."""
TIME_TO_OBJECT = 30 * SECOND

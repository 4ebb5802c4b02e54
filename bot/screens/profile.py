"""What Telegram shows of the bot before anybody has written to it."""

from bot.locales import N_

DESCRIPTION = N_(
    "One night, one secret card, one vote. Cards change hands while you sleep, "
    "so even you may be the werewolf.\n\n"
    "Add me to a group to play with friends, or start here and play against computers. "
    "I will teach you as we go."
)
"""In the empty private chat."""

SHORT_DESCRIPTION = N_(
    "Find the werewolf in one night. Play with friends in a group, or alone against computers."
)
"""On the bot's profile, and beside a link to it."""

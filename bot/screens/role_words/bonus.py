"""What players read about the bonus roles."""

from bot.locales import N_
from bot.screens.role_words.base import WINS_AS_HELPER
from bot.screens.role_words.words import Meeting, RoleWords

WORDS = {
    "apprentice_tanner": RoleWords(
        emoji="🧵",
        name=N_("Apprentice Tanner"),
        about=N_(
            "Learns who the Tanner is, and wins if the Tanner dies. With no Tanner, becomes one."
        ),
        win=N_("You win if the Tanner dies. If there is none, you must die."),
        headline=N_("The Tanner wins!"),
        shows={
            "tanners": Meeting(N_("The Tanner: {players}."), N_("No Tanner is among the players."))
        },
    ),
    "thing": RoleWords(
        emoji="👻",
        name=N_("Thing"),
        about=N_("May nudge a neighbor, who learns from which side."),
        asks={"thing": N_("Tap a neighbor to nudge them.")},
    ),
    "aura_seer": RoleWords(
        emoji="✨",
        name=N_("Aura Seer"),
        about=N_("Learns who has looked at or moved a card so far."),
        shows={
            "active": Meeting(
                N_("Saw or moved a card: {players}."), N_("Nobody had seen or moved a card.")
            )
        },
    ),
    "squire": RoleWords(
        emoji="🗡",
        name=N_("Squire"),
        about=N_("Learns who the wolves are, sees their cards now, and wins with the wolves."),
        win=WINS_AS_HELPER,
        shows={
            "woken_wolves": Meeting(N_("Woke as wolves: {players}."), N_("Nobody woke as a wolf."))
        },
    ),
    "beholder": RoleWords(
        emoji="👁",
        name=N_("Beholder"),
        about=N_("Learns who was dealt the Seer or the Apprentice Seer, and sees their cards now."),
        shows={
            "seers": Meeting(
                N_("Dealt a Seer's card: {players}."), N_("Nobody was dealt a Seer's card.")
            )
        },
    ),
    "prince": RoleWords(
        emoji="👑",
        name=N_("Prince"),
        about=N_("Cannot die by votes."),
    ),
    "cursed": RoleWords(
        emoji="🩸",
        name=N_("Cursed"),
        about=N_("Becomes a Werewolf on getting a wolf's vote."),
    ),
}

"""What players read about each team."""

from bot.locales import N_
from bot.screens.role_words.words import Setup, TeamWords


def _village_win(setup: Setup) -> str:
    if not setup.has_monster_of("vampires"):
        return N_("You win if a wolf dies.")
    if not setup.has_monster_of("werewolves"):
        return N_("You win if a vampire dies.")
    return N_("You win if a wolf and a vampire die (one, if only one kind plays).")


def _wolves_win(setup: Setup) -> str:
    if setup.has_monster_of("vampires"):
        return N_("You win if no wolf dies, and a vampire does if one plays.")
    return N_("You win if no wolf dies.")


def _vampires_win(setup: Setup) -> str:
    if setup.has_monster_of("werewolves"):
        return N_("You win if no vampire dies, and a wolf does if one plays.")
    return N_("You win if no vampire dies.")


def helpers_win(setup: Setup) -> str:
    """For one who is on the wolves' team, and is no wolf."""
    if setup.company is False or not setup.has_monster_of("werewolves"):
        return N_("With no wolves, you win if somebody else dies.")
    if setup.has_monster_of("vampires"):
        return _wolves_win(setup)
    if setup.company:
        return N_("You win if no wolf dies, even if you do.")
    return N_("You win if no wolf dies. If nobody is one, somebody else must die.")


TEAM_WORDS = {
    "village": TeamWords(
        N_("Village"),
        "🏡",
        _village_win,
        N_("The village wins!"),
        N_("You are with the village now."),
    ),
    "werewolves": TeamWords(
        N_("Werewolves"),
        "🐺",
        _wolves_win,
        N_("The wolves win!"),
        N_("You are with the wolves now!"),
    ),
    "vampires": TeamWords(
        N_("Vampires"),
        "🧛",
        _vampires_win,
        N_("The vampires win!"),
        N_("You are with the vampires now!"),
    ),
    "tanner": TeamWords(
        N_("Tanner"),
        "🪦",
        N_("You win only if you die."),
        N_("The Tanner wins!"),
        N_("You are on your own now!"),
    ),
    "none": TeamWords(N_("No team"), "🏆", joined=N_("You are on your own now!")),
}

"""What players read about each team."""

from bot.locales import N_
from bot.screens.role_words.words import TeamWords

TEAM_WORDS = {
    "village": TeamWords(
        N_("Village"),
        N_("You win if a wolf dies, or if there is none and nobody dies."),
        N_("The village wins!"),
    ),
    "werewolves": TeamWords(
        N_("Werewolves"),
        N_("You win if no wolf and no Tanner dies."),
        N_("The werewolf team wins!"),
    ),
    "tanner": TeamWords(N_("Tanner"), N_("You win only if you die."), N_("The Tanner wins!")),
    "none": TeamWords(N_("No team")),
}

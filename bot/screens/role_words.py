"""What players read about each role."""

from typing import Literal, NamedTuple

from bot.locales import N_
from engine.role import Team

Box = Literal["base", "daybreak", "bonus"]

_WINS_AS_HELPER = N_("You win if no wolf dies, even if you do. With no wolves, get someone killed.")


class RoleWords(NamedTuple):
    box: Box
    emoji: str
    name: str
    about: str
    win: str | None = None
    """Only if the team's sentence does not fit."""


ROLE_WORDS = {
    "doppelganger": RoleWords(
        "base", "🎭", N_("Doppelganger"),
        N_("Looks at another player's card and becomes that role."),
        N_("You win as the role that you copy."),
    ),
    "werewolf": RoleWords(
        "base", "🐺", N_("Werewolf"),
        N_("Meets the other wolves. If alone, may look at a center card."),
    ),
    "minion": RoleWords(
        "base", "😈", N_("Minion"),
        N_("Learns who the wolves are, and wins with them. They do not know the Minion."),
        _WINS_AS_HELPER,
    ),
    "mason": RoleWords("base", "🧱", N_("Mason"), N_("Meets the other Mason.")),
    "seer": RoleWords(
        "base", "🔮", N_("Seer"), N_("May look at another player's card, or at two center cards."),
    ),
    "robber": RoleWords(
        "base", "💰", N_("Robber"), N_("May swap cards with another player, and see the new card."),
    ),
    "troublemaker": RoleWords(
        "base", "🔀", N_("Troublemaker"), N_("May swap two other players' cards, unseen."),
    ),
    "drunk": RoleWords("base", "🍺", N_("Drunk"), N_("Must swap with a center card, unseen.")),
    "insomniac": RoleWords(
        "base", "☕", N_("Insomniac"), N_("Sees their own card at the end of the night."),
    ),
    "villager": RoleWords("base", "🏡", N_("Villager"), N_("Sleeps all night.")),
    "tanner": RoleWords("base", "🪦", N_("Tanner"), N_("Wins only by dying.")),
    "hunter": RoleWords(
        "base", "🏹", N_("Hunter"), N_("If the Hunter dies, so does the player they voted for."),
    ),
    "sentinel": RoleWords(
        "daybreak", "🛡", N_("Sentinel"),
        N_("May shield another player's card, so that nobody can see or move it."),
    ),
    "dream_wolf": RoleWords(
        "daybreak", "💤", N_("Dream Wolf"),
        N_("A wolf who sleeps. The other wolves know who it is."),
    ),
    "alpha_wolf": RoleWords(
        "daybreak", "🐾", N_("Alpha Wolf"),
        N_("A wolf who must give an extra Werewolf card from the center to another player."),
    ),
    "mystic_wolf": RoleWords(
        "daybreak", "🧿", N_("Mystic Wolf"), N_("A wolf who may look at another player's card."),
    ),
    "apprentice_seer": RoleWords(
        "daybreak", "🕯", N_("Apprentice Seer"), N_("May look at one center card."),
    ),
    "paranormal_investigator": RoleWords(
        "daybreak", "🔦", N_("Paranormal Investigator"),
        N_("May look at up to two players' cards. On seeing a wolf or the Tanner, becomes one."),
    ),
    "witch": RoleWords(
        "daybreak", "🧹", N_("Witch"),
        N_("May look at a center card, and must then swap it with any player's."),
    ),
    "village_idiot": RoleWords(
        "daybreak", "🤪", N_("Village Idiot"),
        N_("May move all other players' cards one seat left or right."),
    ),
    "revealer": RoleWords(
        "daybreak", "💡", N_("Revealer"),
        N_("May turn another player's card face up. A wolf or the Tanner is turned back."),
    ),
    "curator": RoleWords(
        "daybreak", "🏺", N_("Curator"),
        N_("May give any player a random artifact, which can change their role."),
    ),
    "bodyguard": RoleWords(
        "daybreak", "💪", N_("Bodyguard"), N_("Whoever the Bodyguard votes for cannot die."),
    ),
    "apprentice_tanner": RoleWords(
        "bonus", "🧵", N_("Apprentice Tanner"),
        N_("Learns who the Tanner is, and wins if the Tanner dies. With no Tanner, becomes one."),
        N_("You win if the Tanner dies. If there is none, you must die."),
    ),
    "thing": RoleWords(
        "bonus", "👻", N_("Thing"), N_("Must nudge a neighbor, who learns from which side."),
    ),
    "aura_seer": RoleWords(
        "bonus", "✨", N_("Aura Seer"), N_("Learns who has looked at or moved a card so far."),
    ),
    "squire": RoleWords(
        "bonus", "🗡", N_("Squire"),
        N_("Learns who woke as wolves, sees their cards now, and wins with the wolves."),
        _WINS_AS_HELPER,
    ),
    "beholder": RoleWords(
        "bonus", "👁", N_("Beholder"),
        N_("Learns who was dealt the Seer or the Apprentice Seer, and sees their cards now."),
    ),
    "prince": RoleWords("bonus", "👑", N_("Prince"), N_("Cannot die by votes.")),
    "cursed": RoleWords(
        "bonus", "🩸", N_("Cursed"), N_("Becomes a Werewolf on getting a wolf's vote."),
    ),
}  # fmt: skip

# By the name that a role gives its question.
PROMPTS = {
    "doppelganger": N_("Tap a player to copy their role."),
    "lone_wolf": N_("Tap a center card to look at it."),
    "seer": N_("Tap a player, or two center cards, to look."),
    "robber": N_("Tap a player to swap cards with them."),
    "troublemaker": N_("Tap two other players to swap their cards."),
    "drunk": N_("Tap a center card to take it, unseen."),
    "sentinel": N_("Tap a player to shield their card."),
    "alpha_wolf": N_("Tap a player who is no wolf to give them the extra center card."),
    "mystic_wolf": N_("Tap a player to look at their card."),
    "thing": N_("Tap a neighbor to nudge them."),
    "apprentice_seer": N_("Tap a center card to look at it."),
    "investigator": N_("Tap a player to look at their card."),
    "investigator_again": N_("Tap a second player to look at their card."),
    "witch": N_("Tap a center card to look at it. You must then give it to a player."),
    "witch_swap": N_("Tap any player to give them the center card that you saw."),
    "village_idiot": N_("Tap Left or Right to move the others' cards. Left is the next seat."),
    "revealer": N_("Tap a player to turn their card face up."),
    "curator": N_("Tap any player to give them an artifact."),
}

# By what a role's player is shown others as: the sentence with some, and with none.
MEETINGS = {
    "wolves": (N_("Fellow wolves: {players}."), N_("No other wolf is among the players.")),
    "masters": (N_("The wolves: {players}."), N_("No wolf is among the players.")),
    "masons": (N_("Fellow Masons: {players}."), N_("No other Mason is among the players.")),
    "tanners": (N_("The Tanner: {players}."), N_("No Tanner is among the players.")),
    "woken_wolves": (N_("Woke as wolves: {players}."), N_("Nobody woke as a wolf.")),
    "seers": (N_("Dealt a Seer's card: {players}."), N_("Nobody was dealt a Seer's card.")),
    "active": (N_("Saw or moved a card: {players}."), N_("Nobody had seen or moved a card.")),
}

ARTIFACTS = {
    "claw": N_("the Claw (scores as a Werewolf)"),
    "brand": N_("the Brand (scores as a Villager)"),
    "cudgel": N_("the Cudgel (scores as a Tanner)"),
    "void": N_("the Void (does nothing)"),
    "mask": N_("the Mask (may not speak)"),
    "shroud": N_("the Shroud (may not look at the table)"),
}

TEAM_NAMES = {
    Team.VILLAGE: N_("Village"),
    Team.WEREWOLVES: N_("Werewolves"),
    Team.TANNER: N_("Tanner"),
    Team.NONE: N_("No team"),
}

TEAM_WINS = {
    Team.VILLAGE: N_("You win if a wolf dies, or if there is none and nobody dies."),
    Team.WEREWOLVES: N_("You win if no wolf and no Tanner dies."),
    Team.TANNER: N_("You win only if you die."),
}

"""What players read about Daybreak's roles."""

from bot.locales import N_
from bot.screens.role_words.words import RoleWords

WORDS = {
    "sentinel": RoleWords(
        emoji="🛡",
        name=N_("Sentinel"),
        about=N_("May shield another player's card, so that nobody can see or move it."),
        asks={"sentinel": N_("Tap a player to shield their card.")},
    ),
    "dream_wolf": RoleWords(
        emoji="💤",
        name=N_("Dream Wolf"),
        about=N_("A wolf who sleeps. The other wolves know who it is."),
    ),
    "alpha_wolf": RoleWords(
        emoji="🐾",
        name=N_("Alpha Wolf"),
        about=N_("A wolf who must give an extra Werewolf card from the center to another player."),
        asks={"alpha_wolf": N_("Tap a player who is no wolf to give them the extra center card.")},
    ),
    "mystic_wolf": RoleWords(
        emoji="🧿",
        name=N_("Mystic Wolf"),
        about=N_("A wolf who may look at another player's card."),
        asks={"mystic_wolf": N_("Tap a player to look at their card.")},
    ),
    "apprentice_seer": RoleWords(
        emoji="🕯",
        name=N_("Apprentice Seer"),
        about=N_("May look at one center card."),
        asks={"apprentice_seer": N_("Tap a center card to look at it.")},
    ),
    "paranormal_investigator": RoleWords(
        emoji="🔦",
        name=N_("Paranormal Investigator"),
        about=N_(
            "May look at up to two players' cards. On seeing a wolf or the Tanner, becomes one."
        ),
        asks={
            "investigator": N_("Tap a player to look at their card."),
            "investigator_again": N_("Tap a second player to look at their card."),
        },
    ),
    "witch": RoleWords(
        emoji="🧹",
        name=N_("Witch"),
        about=N_("May look at a center card, and must then swap it with any player's."),
        asks={
            "witch": N_("Tap a center card to look at it. You must then give it to a player."),
            "witch_swap": N_("Tap any player to give them the center card that you saw."),
        },
    ),
    "village_idiot": RoleWords(
        emoji="🤪",
        name=N_("Village Idiot"),
        about=N_("May move all other players' cards one seat left or right."),
        asks={
            "village_idiot": N_(
                "Tap Left or Right to move the others' cards. Left is the next seat."
            )
        },
        extra_answers={"left": N_("Left"), "right": N_("Right")},
    ),
    "revealer": RoleWords(
        emoji="💡",
        name=N_("Revealer"),
        about=N_("May turn another player's card face up. A wolf or the Tanner is turned back."),
        asks={"revealer": N_("Tap a player to turn their card face up.")},
    ),
    "curator": RoleWords(
        emoji="🏺",
        name=N_("Curator"),
        about=N_("May give any player a random artifact, which can change their role."),
        asks={"curator": N_("Tap any player to give them an artifact.")},
        gives={
            "claw": N_("the Claw (scores as a Werewolf)"),
            "brand": N_("the Brand (scores as a Villager)"),
            "cudgel": N_("the Cudgel (scores as a Tanner)"),
            "void": N_("the Void (does nothing)"),
            "mask": N_("the Mask (may not speak)"),
            "shroud": N_("the Shroud (may not look at the table)"),
        },
    ),
    "bodyguard": RoleWords(
        emoji="💪",
        name=N_("Bodyguard"),
        about=N_("Whoever the Bodyguard votes for cannot die."),
    ),
}

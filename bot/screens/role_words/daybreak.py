"""What players read about Daybreak's roles."""

from bot.locales import N_
from bot.screens.role_words.words import Artifact, RoleWords

_LOOK_AT_A_PLAYER = N_("Tap a player to see their card.")

WORDS = {
    "sentinel": RoleWords(
        emoji="🛡",
        name=N_("Sentinel"),
        about=N_("You may shield another player's card, so that nobody sees or moves it."),
        tip=N_("A shielded card stays where it was dealt."),
        asks={"sentinel": N_("Tap a player to shield their card from every look and swap.")},
    ),
    "dream_wolf": RoleWords(
        emoji="💤",
        name=N_("Dream Wolf"),
        about=N_("You are a wolf who sleeps. The other wolves know you."),
        tip=N_("Whoever defends you may be your pack."),
    ),
    "alpha_wolf": RoleWords(
        emoji="🐾",
        name=N_("Alpha Wolf"),
        about=N_("You meet the wolves, and must then give a player the extra Werewolf card."),
        tip=N_("Keep your new wolf alive too."),
        asks={"alpha_wolf": N_("Tap a player outside the pack to slip them the extra Werewolf.")},
    ),
    "mystic_wolf": RoleWords(
        emoji="🧿",
        name=N_("Mystic Wolf"),
        about=N_("You meet the wolves, and may then look at a player's card."),
        tip=N_("What you see makes a lie sound true."),
        asks={"mystic_wolf": _LOOK_AT_A_PLAYER},
    ),
    "apprentice_seer": RoleWords(
        emoji="🕯",
        name=N_("Apprentice Seer"),
        about=N_("You may look at one center card."),
        tip=N_("Wait to hear whether somebody claims the card you saw."),
        asks={"apprentice_seer": N_("Tap a center card to see it.")},
    ),
    "paranormal_investigator": RoleWords(
        emoji="🔦",
        name=N_("Paranormal Investigator"),
        about=N_("You may look at two players' cards. If one is {outsider}, so are you."),
        tip=N_("One look is safer than two."),
        asks={
            "investigator": N_("Tap a player to see their card. If it is {outsider}, so are you."),
            "investigator_again": N_("Tap a second player to see their card, or Skip."),
        },
    ),
    "witch": RoleWords(
        emoji="🧹",
        name=N_("Witch"),
        about=N_("You may look at a center card, and must then swap it with any player's."),
        tip=N_("Hand out a bad card, and you know whom to vote for."),
        asks={
            "witch": N_("Tap a center card to see it. You must then give it to a player."),
            "witch_swap": N_("Now tap a player, even yourself, to give them that card."),
        },
    ),
    "village_idiot": RoleWords(
        emoji="🤪",
        name=N_("Village Idiot"),
        about=N_("You may move all other players' cards one seat left or right."),
        tip=N_("Hear their claims before you tell."),
        asks={
            "village_idiot": N_(
                "Tap Left to move the others' cards to the next seat, or Right to move them back."
            )
        },
        extra_answers={"left": N_("Left"), "right": N_("Right")},
    ),
    "revealer": RoleWords(
        emoji="💡",
        name=N_("Revealer"),
        about=N_("You may turn a player's card face up, unless it is {outsider}."),
        tip=N_("If it is turned back, only you know what it was."),
        asks={"revealer": N_("Tap a player to turn their card face up.")},
    ),
    "curator": RoleWords(
        emoji="🏺",
        name=N_("Curator"),
        about=N_("You may give any player a random artifact, which can change their role."),
        tip=N_("Only its holder sees it, so watch how they act."),
        asks={"curator": N_("Tap any player to give them a random artifact.")},
        gives={
            "claw": Artifact("🐾", N_("the Claw"), N_("It makes you a Werewolf.")),
            "brand": Artifact("🔥", N_("the Brand"), N_("It makes you a plain Villager.")),
            "cudgel": Artifact("🏏", N_("the Cudgel"), N_("It makes you a Tanner.")),
            "void": Artifact("🕳", N_("the Void"), N_("It does nothing.")),
            "mask": Artifact("😷", N_("the Mask"), N_("On your honor, you may not speak.")),
            "shroud": Artifact(
                "🙈", N_("the Shroud"), N_("On your honor, do not look at the table.")
            ),
        },
    ),
    "bodyguard": RoleWords(
        emoji="💪",
        name=N_("Bodyguard"),
        about=N_("Your vote is no vote: whoever you choose cannot die."),
        tip=N_("Guard an innocent who is in trouble."),
        vote=N_("You guard {player}, who cannot die as long as you hold the Bodyguard's card."),
        spares=N_("{player} would have died, but the Bodyguard, {protector}, stood in the way."),
    ),
}

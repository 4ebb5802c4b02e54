"""What players read about the base game's roles."""

from bot.locales import N_
from bot.screens.role_words.words import Meeting, RoleWords

WINS_AS_HELPER = N_("You win if no wolf dies, even if you do. With no wolves, get someone killed.")

WORDS = {
    "doppelganger": RoleWords(
        emoji="🎭",
        name=N_("Doppelganger"),
        about=N_("Looks at another player's card and becomes that role."),
        win=N_("You win as the role that you copy."),
        asks={"doppelganger": N_("Tap a player to copy their role.")},
    ),
    "werewolf": RoleWords(
        emoji="🐺",
        name=N_("Werewolf"),
        about=N_("Meets the other wolves. If alone, may look at a center card."),
        asks={"lone_wolf": N_("Tap a center card to look at it.")},
        shows={
            "wolves": Meeting(
                N_("Fellow wolves: {players}."), N_("No other wolf is among the players.")
            )
        },
    ),
    "minion": RoleWords(
        emoji="😈",
        name=N_("Minion"),
        about=N_("Learns who the wolves are, and wins with them. They do not know the Minion."),
        win=WINS_AS_HELPER,
        shows={
            "masters": Meeting(N_("The wolves: {players}."), N_("No wolf is among the players."))
        },
    ),
    "mason": RoleWords(
        emoji="🧱",
        name=N_("Mason"),
        about=N_("Meets the other Mason."),
        shows={
            "masons": Meeting(
                N_("Fellow Masons: {players}."), N_("No other Mason is among the players.")
            )
        },
    ),
    "seer": RoleWords(
        emoji="🔮",
        name=N_("Seer"),
        about=N_("May look at another player's card, or at two center cards."),
        asks={"seer": N_("Tap a player, or two center cards, to look.")},
    ),
    "robber": RoleWords(
        emoji="💰",
        name=N_("Robber"),
        about=N_("May swap cards with another player, and see the new card."),
        asks={"robber": N_("Tap a player to swap cards with them.")},
    ),
    "troublemaker": RoleWords(
        emoji="🔀",
        name=N_("Troublemaker"),
        about=N_("May swap two other players' cards, unseen."),
        asks={"troublemaker": N_("Tap two other players to swap their cards.")},
    ),
    "drunk": RoleWords(
        emoji="🍺",
        name=N_("Drunk"),
        about=N_("Must swap with a center card, unseen."),
        asks={"drunk": N_("Tap a center card to take it, unseen.")},
    ),
    "insomniac": RoleWords(
        emoji="☕",
        name=N_("Insomniac"),
        about=N_("Sees their own card at the end of the night."),
    ),
    "villager": RoleWords(
        emoji="🏡",
        name=N_("Villager"),
        about=N_("Sleeps all night."),
    ),
    "tanner": RoleWords(
        emoji="🪦",
        name=N_("Tanner"),
        about=N_("Wins only by dying."),
    ),
    "hunter": RoleWords(
        emoji="🏹",
        name=N_("Hunter"),
        about=N_("If the Hunter dies, so does the player they voted for."),
    ),
}

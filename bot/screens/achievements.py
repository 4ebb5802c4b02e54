"""What each achievement is called, and the story that it tells."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.locales import N_
from bot.screens.markup import bold
from bot.screens.roster import Roster
from engine.game.achievements import ACHIEVEMENTS
from engine.places import Player


class AchievementWords(NamedTuple):
    name: str
    story: str
    """It has no subject, so that it fits any name."""


# Translators: a monster is a wolf, or anything else that the village hunts.
_WORDS = {
    "unwitting_wolf": (N_("Who, me?"), N_("Won as a monster without ever knowing it.")),
    "robbed_a_wolf": (N_("Perfect crime"), N_("Stole a monster's card and got away with it.")),
    "honest_monster": (N_("Cards on the table"), N_("Owned up to being a monster, and won.")),
    "impostor": (N_("Impostor"), N_("Claimed another's role, and the real one died for it.")),
    "backstabber": (N_("No hard feelings"), N_("Voted out a fellow monster, and won.")),
    "framed": (N_("Frame job"), N_("Slipped someone a monster's card, and watched them fall.")),
    "last_laugh": (N_("Last laugh"), N_("Wanted to die, and the village obliged.")),
    "parting_shot": (N_("Parting shot"), N_("Died, and took a monster along.")),
    "fall_guy": (N_("Loyal to the end"), N_("Died so that the monsters could win.")),
    "martyr": (N_("Worth it"), N_("Died with the village's victory in sight.")),
    "guardian": (N_("Not on my watch"), N_("Saved a life at the vote, and won.")),
    "changed_sides": (N_("Sleepwalker"), N_("Won for a new team without seeing the card.")),
    "swapped_twice": (N_("Dizzy"), N_("Changed cards twice in one night, and still won.")),
    "blind_luck": (N_("Lucky dip"), N_("Took a card from the center, and won with it.")),
    "close_shave": (N_("By a whisker"), N_("Won as a monster, one vote away from death.")),
    "silver_tongue": (N_("Silver tongue"), N_("Told a monster's lie, and stuck to it to the win.")),
    "white_lie": (N_("White lie"), N_("Lied for the village, and a monster died.")),
    "unsuspected": (N_("Sheep's clothing"), N_("Won as a monster without drawing one vote.")),
    "eyewitness": (N_("Eyewitness"), N_("Saw a monster at night, and got it voted out.")),
    "gut_feeling": (N_("Gut feeling"), N_("Suspected the monster before dawn, and was right.")),
    "alone_on_top": (N_("Party of one"), N_("Beat a whole big table alone.")),
    "peacemaker": (N_("False alarm"), N_("Found no monster, and let everyone live.")),
    "bad_trade": (N_("Bad trade"), N_("Took a monster's card, and died holding it.")),
    "guilty_conscience": (
        N_("Guilty conscience"),
        N_("Lied like a monster, with an innocent card all day."),
    ),
    "friendly_fire": (N_("Friendly fire"), N_("Died, and took a teammate along.")),
    "wrongly_accused": (N_("I told you so"), N_("Told the truth, and died for it.")),
    "lone_voice": (N_("Voice in the wilderness"), N_("Cast the only vote against a monster.")),
    "wallflower": (N_("Too likable"), N_("Wanted to die, and could not get one vote.")),
    "boomerang": (N_("Boomerang"), N_("Lost a card in the night, and got the same one back.")),
    "untouchable": (N_("Untouchable"), N_("Should have died at the vote, and walked away.")),
    "public_enemy": (N_("Public enemy"), N_("Drew the vote of every other player.")),
}
ACHIEVEMENT_WORDS = {name: AchievementWords(*_WORDS[name]) for name in ACHIEVEMENTS}


class Announcement(NamedTuple):
    title: str
    """The achievement, and who earned it."""
    story: str

    @property
    def text(self) -> str:
        return f"{self.title} · {self.story}"


def announcements(
    roster: Roster, earned: Mapping[Player, tuple[str, ...]]
) -> Iterator[Announcement]:
    """The best story first."""
    say = roster.say
    for achievement in ACHIEVEMENTS:
        if players := [player for player in earned if achievement in earned[player]]:
            name, story = map(say, ACHIEVEMENT_WORDS[achievement])
            names = roster.names(players)
            award = say("{achievement} for {players}", achievement=bold(name), players=names)
            yield Announcement(f"🎖 {award}", story)

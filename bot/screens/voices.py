"""How each character of computer puts each kind of statement."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.locales import N_


class Voice(NamedTuple):
    """A reason may follow any of these, so none gives one of its own."""

    claim: str
    change: str
    ask: str
    accuse: str
    vouch: str
    deny: str
    intend: str


PLAIN = Voice(
    claim="",
    change=N_("I'm changing my story."),
    ask=N_("{player}, what about your night?"),
    accuse=N_("I suspect you, {player}."),
    vouch=N_("I believe you, {player}."),
    deny=N_("You're wrong about me, {player}."),
    intend=N_("My vote goes to you, {player}."),
)
"""For about half of the time, so that nobody sounds like a recording."""

OPENINGS = (
    # Translators: this and the next ones are said by whoever is the first to claim a card.
    N_("I'll go first."),
    N_("Good morning!"),
    N_("Well, somebody has to start."),
    N_("What a night."),
    N_("I have nothing to hide."),
    N_("Let's get this over with."),
)

VOICES: Mapping[str, Voice] = {
    "hothead": Voice(
        # Translators: this and the next six are said by a blunt, hot-tempered player.
        claim=N_("Listen up!"),
        change=N_("Fine! Forget what I said."),
        ask=N_("Out with it, {player}!"),
        accuse=N_("It's you, {player}!"),
        vouch=N_("You're all right, {player}!"),
        deny=N_("Nonsense, {player}!"),
        intend=N_("You're going down, {player}!"),
    ),
    "friend": Voice(
        # Translators: this and the next six are said by a warm, kind player.
        claim=N_("I hope this helps, friends."),
        change=N_("Sorry, friends, let me start over."),
        ask=N_("{player}, will you tell us about your night?"),
        accuse=N_("I hate to say it, {player}, but I think it's you."),
        vouch=N_("I'm with you, {player}."),
        deny=N_("Oh, {player}, you've got me all wrong."),
        intend=N_("No hard feelings, {player}, but I'm voting for you."),
    ),
    "detective": Voice(
        # Translators: this and the next six are said by a player who talks like a detective.
        claim=N_("Here are the facts."),
        change=N_("A correction to my statement."),
        ask=N_("One question, {player}: what did you do last night?"),
        accuse=N_("The trail leads to you, {player}."),
        vouch=N_("Your alibi holds, {player}."),
        deny=N_("Wrong suspect, {player}."),
        intend=N_("Case closed, {player}: I'm voting for you."),
    ),
    "mouse": Voice(
        # Translators: this and the next six are said by a shy player.
        claim=N_("Um, may I?"),
        change=N_("Um, that wasn't quite true."),
        ask=N_("Sorry, {player}… what about you?"),
        accuse=N_("Um… could it be you, {player}?"),
        vouch=N_("I think I believe you, {player}."),
        deny=N_("Me? No, {player}, really…"),
        intend=N_("I guess I'll vote for you, {player}."),
    ),
    "joker": Voice(
        # Translators: this and the next six are said by a player who is always joking.
        claim=N_("Story time!"),
        change=N_("Plot twist!"),
        ask=N_("Do anything fun last night, {player}?"),
        accuse=N_("My, {player}, what big teeth you have."),
        vouch=N_("{player}, I'd trust you with my sheep."),
        deny=N_("With this sweet face? Nice try, {player}."),
        intend=N_("Congratulations, {player}, you win my vote."),
    ),
    "judge": Voice(
        # Translators: this and the next six are said by a player who talks like a judge.
        claim=N_("For the record."),
        change=N_("Strike that from the record."),
        ask=N_("{player}, the table will hear you now."),
        accuse=N_("{player}, I accuse you."),
        vouch=N_("I accept your word, {player}."),
        deny=N_("Objection, {player}."),
        intend=N_("I have decided, {player}: my vote is against you."),
    ),
}

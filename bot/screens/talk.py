"""The day's talk: a computer's statement in its own words, and anybody's as it is reported."""

from collections.abc import Sequence

from bot.locales import N_
from bot.screens.claims import story_text
from bot.screens.markup import bold, lines, paragraphs, utf16_length, visible
from bot.screens.roster import Roster, a_card
from bot.screens.screen import Screen
from bot.screens.voices import PLAIN, VOICES
from engine.computer import character_of
from engine.game.claims import Story
from engine.game.phase import Phase
from engine.game.statements import Statement
from engine.game.view import View
from engine.places import Player
from engine.stories.telling import Lineup

_LONGEST = 4000

_REPORTS = {
    "ask": ("❓", N_("{player} questions {target}.")),
    "accuse": ("👉", N_("{player} accuses {target}.")),
    "vouch": ("🤝", N_("{player} vouches for {target}.")),
    "deny": ("🙅", N_("{player} denies what {target} says.")),
    "intend": ("🗳", N_("{player} means to vote for {target}.")),
}
_REPORTS_WITH_NO_TARGET = {
    "deny": N_("{player} denies everything."),
    "intend": N_("{player} wants nobody to die."),
}
_REASONS = {
    # Translators: this and the next ones are reasons that one player gives to another.
    "silent": N_("You haven't claimed a card."),
    "vague": N_("You named a card, but not what you did."),
    "saw_card": N_("I saw your card: {card}."),
    "contradicts": N_("Your story and {player}'s can't both be true."),
    "same_card": N_("You and {player} both claim {card}, and there aren't enough to go round."),
    "changed_story": N_("Your story has changed."),
    "confessed": N_("By your own story, you're {card}."),
    "got_card": N_("You ended up with {player}'s card."),
    "likeliest": N_("Nobody here is a better suspect."),
    "agrees": N_("I agree with {player}."),
    "fits_mine": N_("Your story fits mine."),
    "undisputed": N_("Nothing speaks against your story."),
    "own_story": N_("I was dealt {card}, as I said."),
    "was_swapped": N_("{player} moved my card, so it's not mine any more."),
    "no_monsters": N_("I think that all the danger is in the center."),
}
_REASONS_ABOUT_ONESELF = {
    "contradicts": N_("Your story can't be true if mine is."),
    "same_card": N_("You can't be {card}, because that's my card."),
    "got_card": N_("You ended up with my card."),
}


def lines_of_talk(roster: Roster, view: View, start: int = 0) -> list[str]:
    """From that statement on. A person's claim has no line, since the board shows it."""
    found = []
    for number, said in enumerate(view.statements[start:], start):
        if said.player in view.computers:
            spoken = _spoken(roster.informal(), view, said, view.statements[:number])
            found.append(f"{bold(roster.name(said.player))}: {spoken}")
        elif said.kind in _REPORTS:
            found.append(report(roster, said))
    return found


def with_last_words(screen: Screen, roster: Roster, view: View, start: int) -> Screen:
    """The vote's message opens with the lines that the day had no call left for."""
    if view.phase is not Phase.VOTE:
        return screen
    last_words = lines_of_talk(roster, view, start)
    while (
        utf16_length(text := paragraphs(lines(*last_words), screen.text)) > _LONGEST and last_words
    ):
        del last_words[0]
    return screen._replace(text=text)


def speakers_of(roster: Roster, view: View, message: str) -> list[Player]:
    """The computers that have a line in the text of a message."""
    openings = {visible(line.partition(":")[0], _LONGEST) for line in message.splitlines()}
    return [player for player in view.computers if roster.label(player) in openings]


def report(roster: Roster, remark: Statement) -> str:
    emoji, text = _REPORTS[remark.kind]
    player = roster.name(remark.player)
    if remark.target is None:
        return f"{emoji} {roster.say(_REPORTS_WITH_NO_TARGET[remark.kind], player=player)}"
    return f"{emoji} {roster.say(text, player=player, target=roster.name(remark.target))}"


def _spoken(roster: Roster, view: View, said: Statement, earlier: Sequence[Statement]) -> str:
    alike = [each for each in earlier if (each.player, each.kind) == (said.player, said.kind)]
    if said.story:
        parts = _claim(roster, view, said, alike)
    else:
        parts = [_remark(roster, view, said, len(alike)), _reason(roster, said)]
    return " ".join(filter(None, parts))


def _claim(roster: Roster, view: View, said: Statement, earlier: Sequence[Statement]) -> list[str]:
    assert said.story
    say, voice = roster.say, VOICES[character_of(view.computers, said.player).id]
    why = said.reason and said.reason.kind
    other = said.reason and said.reason.player and roster.name(said.reason.player)
    story = story_text(roster, Lineup.of(view), said.player, said.story, past=why == "was_swapped")
    if why == "was_bait":
        thanks = say("Got you, {player}!", player=other) if other else ""
        return [thanks, say("That swap was only bait. Now for the truth."), story]
    if earlier and earlier[-1].story and not _adds_to(earlier[-1].story, said.story):
        return [say(voice.change), story, _reason(roster, said)]
    if why == "asked" and other:
        return [say("Here's your answer, {player}.", player=other), story]
    return ["" if earlier else say(voice.claim), story, _reason(roster, said)]


def _adds_to(earlier: Story, later: Story) -> bool:
    return earlier.role == later.role and set(earlier.details) <= set(later.details)


def _remark(roster: Roster, view: View, said: Statement, times_before: int) -> str:
    say = roster.say
    if said.target is None:
        return say("It's not me.") if said.kind == "deny" else say("Let's spread our votes.")
    player = roster.name(said.target)
    if said.reason and said.reason.kind == "protects":
        return say("I'll point at you, {player}, to protect you.", player=player)
    voice = PLAIN if times_before % 2 else VOICES[character_of(view.computers, said.player).id]
    return say(getattr(voice, said.kind), player=player)


def _reason(roster: Roster, said: Statement) -> str:
    if not (reason := said.reason):
        return ""
    text = (_REASONS_ABOUT_ONESELF if reason.player == said.player else _REASONS).get(reason.kind)
    if not text:
        return ""
    card = reason.card and a_card(roster.say, reason.card)
    return roster.say(text, player=reason.player and roster.name(reason.player), card=card)

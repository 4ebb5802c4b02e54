"""The day's talk: a computer's statement in its own words, and anybody's as it is reported."""

from bot.locales import N_
from bot.screens.claims import story_text
from bot.screens.markup import bold, visible
from bot.screens.roster import Roster, a_card
from bot.screens.voices import PLAIN, VOICES
from engine.computer import character_of
from engine.game.claims import Story
from engine.game.commands import Say
from engine.game.statements import Statement
from engine.game.view import View
from engine.places import Player
from engine.stories.telling import Lineup

_LONGEST = 4000
_RECENT = 4
_MOST_DIRECTIONS = 3

_REPORTS = {
    "ask": ("❓", N_("{player} questions {target}.")),
    "accuse": ("👉", N_("{player} accuses {target}.")),
    "vouch": ("🤝", N_("{player} vouches for {target}.")),
    "deny": ("🙅", N_("{player} denies what {target} says.")),
    "intend": ("🗳", N_("{player} means to vote for {target}.")),
    "holds": ("🃏", N_("{player} thinks that {target} is {card} now.")),
    "tie": ("⚖️", N_("{player} proposes a tie between {target} and {second}.")),
}
_REPORTS_WITH_NO_TARGET = {
    "ask": N_("{player} asks the table."),
    "deny": N_("{player} denies everything."),
    "intend": N_("{player} wants nobody to die."),
}
_CAPTIONS = {
    # Translators: this and the next ones are buttons. Each is a line that a player says.
    "accuse": N_("{player} is lying"),
    "deny": N_("Not true, {player}"),
    "intend": N_("I'm voting for {player}"),
    "dealt": N_("{player}, what were you?"),
    "saw": N_("{player}, what did you see?"),
    "why": N_("Why, {player}?"),
}
_CAPTIONS_TO_ALL = {
    "moved": N_("Was my card moved?"),
    "opinion": N_("Who do you suspect?"),
    "intend": N_("Let's vote in a circle"),
}
_REASONS = {
    # Translators: this and the next ones are reasons that one player gives to another.
    "silent": N_("You haven't claimed a card."),
    "vague": N_("You named a card, but not what you did."),
    "saw_card": N_("I saw your card: {card}."),
    "contradicts": N_("Your story and {player}'s can't both be true."),
    "impossible": N_("Your story can't be true."),
    "same_card": N_("Too many players claim to be {card}."),
    "changed_story": N_("Your story has changed."),
    "confessed": N_("By your own story, you're {card}."),
    "got_card": N_("You ended up with {player}'s card, and that's the one I fear."),
    "likeliest": N_("Nobody here is a better suspect."),
    "agrees": N_("I agree with {player}."),
    "fits_mine": N_("Your story fits mine."),
    "undisputed": N_("Nothing speaks against your story."),
    "own_story": N_("I was dealt {card}, as I said."),
    "was_swapped": N_("If {player} is telling the truth, I have another card now."),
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
            found.append(f"{bold(roster.name(said.player))}: {_Line(roster, view, number).words()}")
        elif said.kind in _REPORTS and not said.overheard:
            found.append(report(roster, said))
    return found


def speakers_of(roster: Roster, view: View, message: str) -> list[Player]:
    """The computers that have a line in the text of a message."""
    openings = {visible(line.partition(":")[0], _LONGEST) for line in message.splitlines()}
    return [player for player in view.computers if roster.label(player) in openings]


def report(roster: Roster, remark: Statement) -> str:
    emoji, text = _REPORTS[remark.kind]
    say, player = roster.say, roster.name(remark.player)
    card = remark.card and a_card(say, remark.card)
    if remark.kind == "deny" and card:
        return f"{emoji} " + say("{player} denies being {card}.", player=player, card=card)
    if remark.target is None:
        return f"{emoji} {say(_REPORTS_WITH_NO_TARGET[remark.kind], player=player)}"
    target, second = roster.name(remark.target), remark.second and roster.name(remark.second)
    if remark.kind != "tie" and second:
        target = roster.names(dict.fromkeys((remark.target, remark.second)))
    if remark.target == remark.player and remark.kind == "holds":
        return f"{emoji} " + say("{player} claims to be {card} now.", player=player, card=card)
    return f"{emoji} {say(text, player=player, target=target, second=second, card=card)}"


def caption_of(roster: Roster, line: Say) -> str:
    """For the button that says one of the lines of `worth_saying`."""
    key = line.question.kind if line.question else line.kind
    if line.target is None:
        return roster.say(_CAPTIONS_TO_ALL[key])
    return roster.say(_CAPTIONS[key], player=roster.informal().name(line.target))


class _Line:
    """The words of one statement by a computer. They follow from what was said up to then."""

    def __init__(self, roster: Roster, view: View, number: int) -> None:
        self._roster, self._say, self._view = roster.informal(), roster.say, view
        self._said = said = view.statements[number]
        self._earlier = view.statements[:number]
        self._alike = [s for s in self._earlier if (s.player, s.kind) == (said.player, said.kind)]
        self._voice = VOICES[character_of(view.computers, said.player).id]
        self._why = said.reason and said.reason.kind
        self._other = said.reason.player if said.reason else ""

    def words(self) -> str:
        story, target = self._said.story, self._said.target
        if story:
            parts = self._claim(story)
        else:
            parts = self._remark(target) if target else self._to_the_table()
        return " ".join(filter(None, parts))

    def _claim(self, story: Story) -> list[str]:
        roster, say, why = self._roster, self._say, self._why
        other = self._other and roster.name(self._other)
        lineup, last = Lineup.of(self._view), self._alike[-1].story if self._alike else None
        told = story_text(roster, lineup, self._said.player, story, past=why == "was_swapped")
        if why == "was_bait":
            caught = other and say("Got you, {player}!", player=other)
            return [caught, say("That swap was only bait. Now for the truth."), told]
        if why == "was_swapped":
            return [say("{player} moved my card, so I can come clean.", player=other), told]
        if last and (last.role != story.role or not set(last.details) <= set(story.details)):
            return [say(self._voice.change), told]
        if why == "asked" and other:
            again = say("As I said, {player}:", player=other)
            return [
                again if last == story else say("Here's my story, {player}.", player=other),
                told,
            ]
        return ["" if last else say(self._voice.claim), told]

    def _remark(self, target: Player) -> list[str]:
        say, player = self._say, self._roster.name(target)
        if self._repeats() and self._said.kind == "accuse":
            return [say("I still suspect you, {player}.", player=player)]
        if self._repeats() and self._said.kind == "intend" and self._why != "protects":
            return [say("My vote stays on you, {player}.", player=player)]
        if self._why == "protects":
            return [say("I'll point at you, {player}, to protect you.", player=player)]
        if self._why == "forces_tie":
            return [
                say(
                    "I'll vote for you, {player}, only so that the two suspects tie.", player=player
                )
            ]
        if self._said.kind == "ask" and not self._why:
            return [say("Is that really all, {player}?", player=player)]
        reason = self._said.reason
        if reason and self._why == "own_story" and not self._view.rules.roles[reason.card].innocent:
            return [self._reason()]  # A confession is not defended with a denial.
        voice = PLAIN if len(self._alike) % 2 else self._voice
        opening = say(getattr(voice, self._said.kind), player=player)
        if self._said.kind == "intend" and (echoed := self._echoed()):
            return [opening, say(_REASONS["agrees"], player=self._roster.name(echoed))]
        return [opening, self._reason()]

    def _to_the_table(self) -> list[str]:
        roster, say, seats = self._roster, self._say, self._view.players
        if self._said.kind == "deny":
            if self._why == "was_swapped":
                return [say("The same goes for me.") if self._echoed() else self._reason()]
            return [say("I stand by my story.")]
        if self._repeats():
            return [say("I still say that nobody should die.")]
        if self._echoed():
            return [say("Agreed: nobody should die.")]
        people = [player for player in seats if player not in self._view.computers]
        ring = dict(zip(seats, seats[1:] + seats[:1], strict=True))
        return [
            self._reason(),
            say("Let's each vote for the next seat, so that nobody dies."),
            *(
                say(
                    "For you, {player}, that's {target}.",
                    player=roster.name(each),
                    target=roster.name(ring[each]),
                )
                for each in people[:_MOST_DIRECTIONS]
            ),
        ]

    def _repeats(self) -> bool:
        """Whether its last remark of this kind was aimed at the same player."""
        return bool(self._alike) and self._alike[-1].target == self._said.target

    def _echoed(self) -> Player | None:
        """Who has just said the same for the same reason, which need not be given twice."""
        said = self._said
        if self._other == said.player or self._why == "saw_card":
            return None
        point = (said.kind, said.target, said.reason)
        same = (s for s in self._earlier[-_RECENT:] if (s.kind, s.target, s.reason) == point)
        return next((each.player for each in same if each.player != said.player), None)

    def _reason(self) -> str:
        if not (reason := self._said.reason):
            return ""
        about_me = reason.player == self._said.player
        kind = reason.kind
        if kind == "same_card":
            roles = {each.player: each.story.role for each in self._earlier if each.story}
            if {roles.get(reason.player), roles.get(self._said.target or "")} != {reason.card}:
                kind = "contradicts"  # One of them has only seen the card.
            elif self._view.deck.count(reason.card) > 1:
                about_me = False
        text = _REASONS_ABOUT_ONESELF.get(kind) if about_me else None
        other = reason.player and self._roster.name(reason.player)
        card = reason.card and a_card(self._say, reason.card)
        text = text or _REASONS.get(kind)
        return self._say(text, player=other, card=card) if text else ""

"""A story in words: as its teller would say it, and in brief for the board."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.locales import N_
from bot.screens.role_words import MARKS, MEETINGS, ROLE_WORDS
from bot.screens.role_words.expansions import expansion_modules
from bot.screens.roster import Roster, a_card, role_name
from engine.game.claims import FACTS, OWN, SOME_CENTER, SOMEONE, Detail, Story
from engine.places import CENTER, Place, Player
from engine.stories.fitting import detailed
from engine.stories.telling import Lineup

CLAIMED_FACTS: dict[str, str] = {
    fact: text
    for words in expansion_modules("stories")
    for fact, text in words.CLAIMED_FACTS.items()
}
if unworded := FACTS.keys() - CLAIMED_FACTS.keys():
    raise ValueError(f"no expansion's stories.py has {sorted(unworded)} in CLAIMED_FACTS")

_SENTENCES = {
    # Translators: this and the next ones come in pairs. The first is said by a player of any
    # gender. The second is a note after that player's name, and must be as short as can be.
    "saw": (N_("I looked at {place} and saw {card}."), N_("{place} is {card}.")),
    "saw_in_center": (N_("In the center I saw {cards}."), N_("In the center: {cards}.")),
    "saw_own": (N_("I woke up as {card}."), N_("Woke up as {card}.")),
    "looked": (N_("I looked at {places}."), N_("Looked at {places}.")),
    "met": (N_("I woke with {players}."), N_("With {players}.")),
    "met_nobody": (N_("I woke alone."), N_("Woke alone.")),
    "became": (N_("I copied {player} and became {card}."), N_("Copied {player}, {card}.")),
    "copied": (N_("I copied {player}."), N_("Copied {player}.")),
    "took": (N_("I traded cards with {place} and got {card}."), N_("Took {card} from {place}.")),
    "took_center": (N_("I traded my card for {place}."), N_("Took {place}.")),
    "traded": (N_("I traded cards with {player}."), N_("Traded with {player}.")),
    "swap": (N_("I swapped {first} and {second}."), N_("Swapped {first} and {second}.")),
    "shift": (
        N_("I moved everyone else's card one seat: {direction}."),
        N_("Moved all cards: {direction}."),
    ),
    "shield": (N_("I shielded {player}."), N_("Shielded {player}.")),
    "tap": (N_("I nudged {player}."), N_("Nudged {player}.")),
    "kept_gift": (N_("I gave myself an artifact."), N_("Took an artifact.")),
    "gift": (N_("I gave {player} an artifact."), N_("Artifact to {player}.")),
    "pass": (N_("I chose to do nothing."), N_("Did nothing.")),
    "marked_self": (N_("I gave myself {mark}."), N_("Took {mark}.")),
    "marked": (N_("I gave {players} {mark}."), N_("Gave {players} {mark}.")),
    "swapped_marks": (
        N_("I swapped the marks of {first} and {second}."),
        N_("Swapped marks: {first}, {second}."),
    ),
    "traded_marks": (N_("I traded marks with {player}."), N_("Traded marks with {player}.")),
    "saw_mark": (N_("{player} had {mark}."), N_("{player} had {mark}.")),
    "looked_at_mark": (N_("I looked at {player}'s mark."), N_("Saw {player}'s mark.")),
    "got_mark": (N_("I got {mark}."), N_("Got {mark}.")),
    "looked_at_own_mark": (N_("I looked at my mark."), N_("I looked at my mark.")),
    "had_mark": (N_("I had {mark}."), N_("Had {mark}.")),
    "ripple": (N_("Then came the ripple."), N_("In the ripple:")),
    "involved": (N_("My night involved {names}."), N_("My night involved {names}.")),
}


def claim_line(roster: Roster, lineup: Lineup, teller: Player, story: Story) -> str:
    """Like "🔮 Ben: Seer. Cy is a Werewolf." """
    told = story_in_brief(roster.informal(), lineup, teller, story)
    line = roster.say.labelled(roster.name(teller), told)
    return f"{ROLE_WORDS[story.role].emoji} {line}"


def story_in_brief(roster: Roster, lineup: Lineup, teller: Player, story: Story) -> str:
    role = roster.say("{role}.", role=role_name(roster.say, story.role))
    return " ".join([role, *_Teller(roster, lineup, brief=True).sentences(teller, story)])


def story_text(
    roster: Roster, lineup: Lineup, teller: Player, story: Story, *, past: bool = False
) -> str:
    say, card = roster.say, a_card(roster.say, story.role)
    # Translators: this and the next one are said by a player of any gender.
    role = say("I was dealt {card}.", card=card) if past else say("I'm {card}.", card=card)
    return " ".join([role, *_Teller(roster, lineup, brief=False).sentences(teller, story)])


def details_text(roster: Roster, lineup: Lineup, teller: Player, story: Story) -> str:
    """A story without its role."""
    return " ".join(_Teller(roster, lineup, brief=False).sentences(teller, story))


class _Teller:
    def __init__(self, roster: Roster, lineup: Lineup, *, brief: bool) -> None:
        self._roster, self._say, self._lineup, self._brief = roster, roster.say, lineup, brief

    def sentences(self, teller: Player, story: Story) -> Iterator[str]:
        """All that follows the role."""
        say, story = self._say, detailed(self._lineup, teller, story)
        roles = {story.role, *(detail.face for detail in story.details if detail.kind == "copy")}
        for kind, details in groupby(story.details, key=lambda detail: detail.kind):
            if kind == "look":
                yield from self._looks(list(details))
            elif kind == "mark":
                yield from self._marks_given(list(details))
            elif kind == "meet":
                yield from (self._meeting(roles, story, detail) for detail in details)
            else:
                yield from map(self._deed, details)
        if not story.details and (story.places or story.faces):
            named = [*map(self._place, story.places), *(role_name(say, f) for f in story.faces)]
            yield self._tell("involved", names=say.listing(named))

    def _tell(self, sentence: str, **names: str) -> str:
        spoken, brief = _SENTENCES[sentence]
        return self._say(brief if self._brief else spoken, **names)

    def _place(self, place: Place) -> str:
        say = self._say
        if place == OWN:
            return say("my own card")
        if place == SOME_CENTER:
            return say("a center card")
        return say("another player") if place == SOMEONE else self._roster.name(place)

    def _looks(self, looks: Sequence[Detail]) -> Iterator[str]:
        say = self._say
        if somewhere := [look.face for look in looks if look.at == (SOME_CENTER,) and look.face]:
            yield self._tell("saw_in_center", cards=say.listing(a_card(say, f) for f in somewhere))
        for _, (place,), face in looks:
            if face and place == OWN:
                yield self._tell("saw_own", card=a_card(say, face))
            elif face and place != SOME_CENTER:
                yield self._tell("saw", place=self._place(place), card=a_card(say, face))
        if untold := [self._place(look.at[0]) for look in looks if not look.face]:
            yield self._tell("looked", places=say.listing(untold))

    def _meeting(self, roles: set[str], story: Story, detail: Detail) -> str:
        words, players = MEETINGS[detail.what], self._roster.names(detail.at)
        first = next(each for each in story.details if each.kind == "meet")
        if detail == first and roles & self._lineup.rules.shown_cards[detail.what]:
            return self._tell("met" if players else "met_nobody", players=players)
        one, many, none = words.claimed or (words.one, words.many, words.none)
        return self._say((none, one, many)[min(len(detail.at), 2)], players=players)

    def _deed(self, detail: Detail) -> str:
        say, places = self._say, [self._place(place) for place in detail.at]
        card = detail.face and a_card(say, detail.face)
        match detail.kind:
            case "copy":
                return self._tell("became" if card else "copied", player=places[0], card=card)
            case "take" if card:
                return self._tell("took", place=places[0], card=card)
            case "take" if detail.at[0] in (*CENTER, SOME_CENTER):
                return self._tell("took_center", place=places[0])
            case "take":
                return self._tell("traded", player=places[0])
            case "swap":
                return self._tell("swap", first=places[0], second=places[1])
            case "shift":
                return self._tell("shift", direction=places[0])
            case "gift" if detail.at == (OWN,):
                return self._tell("kept_gift")
            case "shield" | "tap" | "gift":
                return self._tell(detail.kind, player=places[0])
            case "see_mark" | "swap_marks":
                return self._about_marks(detail)
            case "learn":
                return say(CLAIMED_FACTS[detail.what])
            case "ripple":
                return self._tell("ripple")
            case "own_mark":
                words = MARKS[detail.what]
                if own_words := (words.claimed_with if places else words.claimed):
                    return say(own_words, players=say.listing(places))
                return self._tell("had_mark", mark=say(words.name))
        return self._tell("pass")

    def _marks_given(self, gifts: Sequence[Detail]) -> Iterator[str]:
        say = self._say
        for mark, alike in groupby(gifts, key=lambda gift: gift.what):
            name, places = say(MARKS[mark].name), [gift.at[0] for gift in alike]
            if OWN in places:
                yield self._tell("marked_self", mark=name)
            if others := [self._place(place) for place in places if place != OWN]:
                yield self._tell("marked", players=say.listing(others), mark=name)

    def _about_marks(self, detail: Detail) -> str:
        players = [self._place(place) for place in detail.at if place != OWN]
        mark = detail.what and self._say(MARKS[detail.what].name)
        match detail.kind, players:
            case "swap_marks", [first, second]:
                return self._tell("swapped_marks", first=first, second=second)
            case "swap_marks", [player]:
                return self._tell("traded_marks", player=player)
            case _, [player]:
                sentence = "saw_mark" if mark else "looked_at_mark"
                return self._tell(sentence, player=player, mark=mark)
        return self._tell("got_mark" if mark else "looked_at_own_mark", mark=mark)

"""Claims in words: a story as its teller would say it, and what is said about stories."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.locales import N_
from bot.screens.role_words import MARKS, MEETINGS, ROLE_WORDS
from bot.screens.roster import Roster, a_card, card_name, role_name
from engine.game.claims import OWN, SOME_CENTER, SOMEONE, Detail, Story
from engine.game.view import View
from engine.places import CENTER, Place, Player
from engine.stories.contradictions import Contradiction, contradictions
from engine.stories.fitting import detailed
from engine.stories.telling import NOBODY, UNTOLD, Lineup, Next

_PLACE_PROMPTS = {
    "copy": N_("Which card did you copy?"),
    "look": N_("Which card did you look at?"),
    "take": N_("Which card did you trade yours for?"),
    "swap": N_("Whose card did you swap?"),
    "shift": N_("Which way did you move the cards?"),
    "shield": N_("Whom did you shield?"),
    "tap": N_("Whom did you nudge?"),
    "gift": N_("Who got your artifact?"),
    "mark": N_("Whom did you mark?"),
    "see_mark": N_("Whose mark did you look at?"),
    "swap_marks": N_("Whose mark did you swap?"),
}


def claim_line(roster: Roster, lineup: Lineup, teller: Player, story: Story) -> str:
    told = story_text(roster.informal(), lineup, teller, story)
    line = roster.say("{player}: “{story}”", player=roster.name(teller), story=told)
    return f"{ROLE_WORDS[story.role].emoji} {line}"


def story_text(
    roster: Roster, lineup: Lineup, teller: Player, story: Story, *, past: bool = False
) -> str:
    say, story = roster.say, detailed(lineup, teller, story)
    card = a_card(say, story.role)
    # Translators: this and the next ones are said by a player of any gender.
    sentences = [say("I was dealt {card}.", card=card) if past else say("I'm {card}.", card=card)]
    roles = {story.role, *(detail.face for detail in story.details if detail.kind == "copy")}
    for kind, details in groupby(story.details, key=lambda detail: detail.kind):
        if kind == "look":
            sentences += _looks(roster, list(details))
        elif kind == "mark":
            sentences += _marks_given(roster, list(details))
        elif kind == "meet":
            sentences += (_meeting(roster, lineup, roles, detail) for detail in details)
        else:
            sentences += (text for detail in details for text in _deed(roster, detail))
    if not story.details and (story.places or story.faces):
        named = [*map(roster.name, story.places), *(role_name(say, face) for face in story.faces)]
        sentences.append(say("My night involved {names}.", names=say.listing(named)))
    return " ".join(sentences)


def _place(roster: Roster, place: Place) -> str:
    say = roster.say
    if place == OWN:
        return say("my own card")
    if place == SOME_CENTER:
        return say("a center card")
    return say("another player") if place == SOMEONE else roster.name(place)


def _looks(roster: Roster, looks: Sequence[Detail]) -> Iterator[str]:
    say = roster.say
    if somewhere := [look.face for look in looks if look.at == (SOME_CENTER,) and look.face]:
        cards = say.listing(a_card(say, face) for face in somewhere)
        yield say("In the center I saw {cards}.", cards=cards)
    for _, (place,), face in looks:
        if face and place == OWN:
            yield say("I woke up as {card}.", card=a_card(say, face))
        elif face and place != SOME_CENTER:
            place, card = _place(roster, place), a_card(say, face)
            yield say("I looked at {place} and saw {card}.", place=place, card=card)
    if untold := [_place(roster, look.at[0]) for look in looks if not look.face]:
        yield say("I looked at {places}.", places=say.listing(untold))


def _meeting(roster: Roster, lineup: Lineup, roles: set[str], detail: Detail) -> str:
    say, words, players = roster.say, MEETINGS[detail.what], roster.names(detail.at)
    if roles & lineup.rules.shown_cards[detail.what]:
        return say("I woke with {players}.", players=players) if players else say("I woke alone.")
    one, many, none = words.claimed or (words.one, words.many, words.none)
    return say((none, one, many)[min(len(detail.at), 2)], players=players)


def _deed(roster: Roster, detail: Detail) -> Iterator[str]:
    say = roster.say
    places = [_place(roster, place) for place in detail.at]
    card = detail.face and a_card(say, detail.face)
    match detail.kind:
        case "copy" if card:
            yield say("I copied {player} and became {card}.", player=places[0], card=card)
        case "copy":
            yield say("I copied {player}.", player=places[0])
        case "take" if card:
            yield say("I traded cards with {place} and got {card}.", place=places[0], card=card)
        case "take" if detail.at[0] in (*CENTER, SOME_CENTER):
            yield say("I traded my card for {place}.", place=places[0])
        case "take":
            yield say("I traded cards with {player}.", player=places[0])
        case "swap":
            yield say("I swapped {first} and {second}.", first=places[0], second=places[1])
        case "shift":
            yield say("I moved everyone else's card one seat: {direction}.", direction=places[0])
        case "shield":
            yield say("I shielded {player}.", player=places[0])
        case "tap":
            yield say("I nudged {player}.", player=places[0])
        case "gift" if detail.at == (OWN,):
            yield say("I gave myself an artifact.")
        case "gift":
            yield say("I gave {player} an artifact.", player=places[0])
        case "see_mark" | "swap_marks":
            yield _about_marks(roster, detail)
        case "own_mark":
            words = MARKS[detail.what]
            text = words.claimed_with if places else words.claimed or N_("I had {mark}.")
            yield say(text, mark=say(words.name), players=say.listing(places))
        case "pass":
            yield say("I chose to do nothing.")


def _marks_given(roster: Roster, gifts: Sequence[Detail]) -> Iterator[str]:
    say = roster.say
    for mark, alike in groupby(gifts, key=lambda gift: gift.what):
        name, places = say(MARKS[mark].name), [gift.at[0] for gift in alike]
        if OWN in places:
            yield say("I gave myself {mark}.", mark=name)
        if others := [_place(roster, place) for place in places if place != OWN]:
            yield say("I gave {players} {mark}.", players=say.listing(others), mark=name)


def _about_marks(roster: Roster, detail: Detail) -> str:
    say = roster.say
    players = [_place(roster, place) for place in detail.at if place != OWN]
    mark = detail.what and say(MARKS[detail.what].name)
    match detail.kind, players:
        case "swap_marks", [first, second]:
            return say("I swapped the marks of {first} and {second}.", first=first, second=second)
        case "swap_marks", [player]:
            return say("I traded marks with {player}.", player=player)
        case _, [player] if mark:
            return say("{player} had {mark}.", player=player, mark=mark)
        case _, [player]:
            return say("I looked at {player}'s mark.", player=player)
        case _:
            return say("I got {mark}.", mark=mark) if mark else say("I looked at my mark.")


def warnings(roster: Roster, view: View) -> list[str]:
    """What cannot all be true."""
    lineup = Lineup.of(view)
    found = contradictions(lineup, view.claims, view.announcements)
    return [f"⚠️ {_contradiction(roster, lineup, each)}" for each in found]


def _contradiction(roster: Roster, lineup: Lineup, found: Contradiction) -> str:
    say, players = roster.say, roster.names(found.players)
    if found.kind == "too_many":
        role = role_name(say, found.card)
        return say.plural(
            "The deck has only {count} {role} card, too few for what we hear from {players}.",
            "The deck has only {count} {role} cards, too few for what we hear from {players}.",
            lineup.cards.count(found.card),
            players=players,
            role=role,
        )
    names = {"players": players, "place": roster.name(found.place)}
    match found.kind:
        case "disagree" if found.place in CENTER:
            return say("{players} cannot both be right about {place}.", **names)
        case "disagree":
            return say("{players} cannot both be right about {place}'s card.", **names)
        case "face_up":
            return say("{place}'s face-up card does not fit what {players} says.", **names)
        case "shielded":
            return say("{players} could not touch {place}'s card: it has a shield.", **names)
        case "no_shield":
            return say("{players} claims a shield, but {place} has none.", **names)
        case "no_artifact":
            return say("{players} claims an artifact, but {place} has none.", **names)


def step_prompt(roster: Roster, teller: Player, step: Next) -> str:
    """What the buttons of one step of a story ask."""
    say = roster.say
    match step.kind:
        case "role":
            return say("Which card do you say you were dealt? It need not be true.")
        case "face" if step.about == teller:
            return say("Which card did you see in your own hand?")
        case "face":
            return say(
                "Which card did you see when you looked at {place}?", place=roster.name(step.about)
            )
        case "mark":
            return say("Which mark did you see?")
        case "own_mark":
            return say("Which mark do you say you had? It need not be true.")
        case "partner":
            return say("Who shares that mark with you?")
        case "company" if step.chosen:
            return say("You saw {players}. Anybody else?", players=roster.names(step.chosen))
        case "company":
            return say("Who did you see when you woke?")
        case "place" if step.chosen:
            return say("{places}, and which other?", places=roster.names(step.chosen))
        case "place":
            prompt = _PLACE_PROMPTS.get(step.about)
            return say(prompt) if prompt else say("What did you choose?")


def choice_caption(roster: Roster, step: Next, choice: str) -> str:
    say = roster.say
    if choice == UNTOLD:
        return say("Not saying")
    if choice == NOBODY and step.kind == "company":
        return say("Nobody else") if step.chosen else say("Nobody")
    if choice == NOBODY:
        return say("I did nothing")
    if step.kind in ("mark", "own_mark"):
        return f"{MARKS[choice].emoji} {say(MARKS[choice].name)}"
    return card_name(say, choice) if step.kind in ("role", "face") else roster.label(choice)

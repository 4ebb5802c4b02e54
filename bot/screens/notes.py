"""What a player did and learned in the night, told to them. And what the whole table was told."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.screens.fitting import Part
from bot.screens.omens import OMEN_WORDS
from bot.screens.role_words import ARTIFACTS, FACTS, MARKS, MEETINGS, worded
from bot.screens.role_words.words import Setup
from bot.screens.roster import Roster, a_card, role_name, sightings
from engine.night import actions as done
from engine.night.actions import UNKNOWN, NightAction
from engine.places import CENTER, Player
from engine.rulesets import NEWEST


def notes(
    roster: Roster,
    me: Player,
    actions: Iterable[NightAction],
    setup: Setup,
    omens: Mapping[str, str] | None = None,
) -> list[str]:
    """All but what `announcements` tells everybody of other players.

    `omens` has their whole words by key, for a reader who no longer has them in view.
    """
    actions = list(actions)
    for at, action in enumerate(actions):
        key = action.key if isinstance(action, done.Proclaimed) else ""
        if key in OMEN_WORDS and (lead_in := OMEN_WORDS[key].lead_in):
            lead_in = (omens or {}).get(key) or roster.say(lead_in)
            before, after = (
                _notes(roster, me, part, setup) for part in (actions[:at], actions[at:])
            )
            return [*before, lead_in, *after] if after else before
    return _notes(roster, me, actions, setup)


def meeting_note(roster: Roster, meeting: done.Met) -> str:
    words = MEETINGS[meeting.shown_as]
    text = {0: words.none, 1: words.one}.get(len(meeting.places), words.many)
    return roster.say(text, players=roster.names(meeting.places))


def announcements(roster: Roster, actions: Iterable[NightAction]) -> list[str]:
    return [part.text for part in announcement_parts(roster, list(actions)) if part.text]


def announcement_parts(roster: Roster, actions: Sequence[NightAction]) -> list[Part]:
    """Face-up center cards share one part, which takes no line from the rest of its message."""
    parts = [Part(text) for action in actions if (text := _announcement(roster, action))]
    if turned := _turned_in_the_center(actions):
        text = roster.say("Face up: {cards}.", cards=sightings(roster, turned))
        parts.append(Part(text, free=True))
    return parts


def _notes(roster: Roster, me: Player, actions: Sequence[NightAction], setup: Setup) -> list[str]:
    texts: list[str | None] = []
    for kind, grouped in groupby(_worth_telling(me, actions), key=type):
        run = list(grouped)
        if kind is done.Looked:
            texts += _looks(roster, me, list(done.only(done.Looked, run)))
        elif kind is done.Marked:
            texts += _marks_given(roster, me, done.only(done.Marked, run))
        elif kind is done.Learned:
            texts += (
                worded(roster.say, FACTS[each.fact], setup) for each in done.only(done.Learned, run)
            )
        elif kind is done.SawPoint:
            texts += _points(roster, done.only(done.SawPoint, run))
        elif kind is done.SawWake:
            texts.append(_wakings(roster, done.only(done.SawWake, run)))
        elif run[0].by == me and (turned := _turned_in_the_center(run)):
            texts.append(roster.say("You turned up {cards}.", cards=sightings(roster, turned)))
        else:
            texts += (_note(roster, me, action) for action in run)
    return list(filter(None, texts))


def _worth_telling(me: Player, actions: Sequence[NightAction]) -> Iterator[NightAction]:
    """Leaves out what the next or the last action says better."""
    told = done.without_detours(actions)
    for before, action, after in zip([None, *told], told, [*told[1:], None], strict=False):
        match action:
            case done.Answered() if isinstance(after, done.Pointed):
                continue
            case done.Answered(how="passed") if _ends_looks(before, after):
                continue
            case done.Looked(place=place, face=face) if place in CENTER:
                if after == done.Revealed(me, place, face):
                    continue
        yield action


def _ends_looks(before: NightAction | None, after: NightAction | None) -> bool:
    """A turn was used if its player had a look just before the pass, or shared one after."""
    return isinstance(before, done.Looked) or isinstance(after, done.Looked)


def _turned_in_the_center(actions: Iterable[NightAction]) -> list[done.Revealed]:
    return [card for card in done.only(done.Revealed, actions) if card.place in CENTER]


def _points(roster: Roster, points: Iterable[done.SawPoint]) -> Iterator[str]:
    pointers: dict[Player, list[Player]] = {}
    for point in points:
        pointer, target = point.places
        pointers.setdefault(target, []).append(pointer)
    for target, players in pointers.items():
        names = {"players": roster.names(players), "player": roster.name(target)}
        yield roster.say("{players} pointed at {player}.", **names)


def _wakings(roster: Roster, wakings: Iterable[done.SawWake]) -> str:
    say = roster.say
    steps = (say.labelled(role_name(say, each.role), roster.names(each.places)) for each in wakings)
    # Translators: {roles} is like "Seer: Ana · Werewolf: Ben and Cy".
    return say("You sensed who woke. {roles}.", roles=" · ".join(steps))


def _looks(roster: Roster, me: Player, looks: Sequence[done.Looked]) -> Iterator[str]:
    say = roster.say
    if elsewhere := [look for look in looks if look.place != me]:
        yield say("You saw {cards}.", cards=sightings(roster, elsewhere))
    for look in looks:
        if look.place == me:
            yield say("Your card is now {card}.", card=a_card(say, look.face))


def _note(roster: Roster, me: Player, action: NightAction) -> str | None:
    say = roster.say
    match action:
        case done.Answered(how="passed"):
            # A pass, or a choice that lapsed because its look was never taken.
            return say("Your turn went unused.")
        case done.Answered(how="timed_out"):
            return say("You ran out of time.")
        case done.Answered(how="drawn"):
            return say("Chance chose for you.")
        case done.Met():
            return meeting_note(roster, action)
        case done.Moved():
            return _move(roster, me, action)
        case done.PassedOn(places=ring):
            at = ring.index(me)
            return say(
                "Your card went to {player}, and you got the card of {other}.",
                player=roster.name(ring[(at + 1) % len(ring)]),
                other=roster.name(ring[at - 1]),
            )
        case done.Converted(role=role):
            return say("That card counts as {role} from now on.", role=a_card(say, role))
        case done.Pointed(places=(player,)):
            return say("You pointed at {player}.", player=roster.name(player))
        case done.Copied():
            return say("You copied it.")
        case done.Became(role=role):
            return say("That made you {role}.", role=a_card(say, role))
        case done.Tapped(side="left") if action.by == UNKNOWN:
            return say("You were nudged from the next seat.")
        case done.Tapped() if action.by == UNKNOWN:
            return say("You were nudged from the seat before yours.")
        case done.Tapped(place=player):
            return say("You nudged {player}.", player=roster.name(player))
        case done.Shielded(place=player) if action.by == me:
            return say("You shielded {player}.", player=roster.name(player))
        case done.Shielded() if action.place == me:
            return say("Your card is shielded, even from you.")
        case done.Revealed() if action.by == me:
            return say("You left it face up.")
        case done.Revealed(face=face) if action.place == me:
            return say("Your card is face up: {card}.", card=a_card(say, face))
        case done.Gave() if action.place == me:
            _, name, effect = ARTIFACTS[action.artifact]
            return say("You got {artifact}.", artifact=say(name)) + " " + say(effect)
        case done.Gave(place=player) if action.by == me:
            return say("You gave {player} an artifact.", player=roster.name(player))
        case done.CheckedMark(mark=mark) if NEWEST.marks[mark].sleeps:
            return say(MARKS[mark].held) + " " + say("You sleep through the night.")
        case done.SawMark(mark=mark) if action.place == me:
            return say(MARKS[mark].held)
        case done.SawMark(place=player, mark=mark) | done.HeardOfMark(place=player, mark=mark):
            return say(
                "{player} had {mark}.", player=roster.name(player), mark=say(MARKS[mark].name)
            )
        case done.SwappedMarks(places=players) if me in players:
            other = roster.names(player for player in players if player != me)
            return say("You swapped marks with {player}.", player=other)
        case done.SwappedMarks(places=players):
            return say("You swapped the marks of {players}.", players=roster.names(players))
    return None


def _marks_given(roster: Roster, me: Player, given: Iterable[done.Marked]) -> Iterator[str]:
    for mark, run in groupby(given, key=lambda each: each.mark):
        names = [roster.say("yourself") if g.place == me else roster.name(g.place) for g in run]
        if MARKS[mark].gave:
            yield roster.say(MARKS[mark].gave, players=roster.say.listing(names))


def _move(roster: Roster, me: Player, move: done.Moved) -> str:
    say = roster.say
    if move.direction == "left":
        return say("You moved the others' cards left, each to the next seat.")
    if move.direction == "right":
        return say("You moved the others' cards right, each to the seat before.")
    first, second = sorted(move.places, key=lambda place: (place != me, place not in CENTER))
    if first == me and second in CENTER:
        return say("You took {place}.", place=roster.name(second))
    if first == me:
        return say("You swapped cards with {player}.", player=roster.name(second))
    if first in CENTER:
        place, player = roster.name(first), roster.name(second)
        return say("You gave {place} to {player}.", place=place, player=player)
    first, second = roster.name(first), roster.name(second)
    return say("You swapped the cards of {first} and {second}.", first=first, second=second)


def _announcement(roster: Roster, action: NightAction) -> str | None:
    say = roster.say
    match action:
        case done.Shielded(place=player):
            return say("{player} is shielded.", player=roster.name(player))
        case done.Revealed(place=player, face=face) if player not in CENTER:
            card = a_card(say, face)
            return say("{player}'s card is face up: {card}.", player=roster.name(player), card=card)
        case done.Gave(place=player):
            return say("{player} has an artifact.", player=roster.name(player))
    return None

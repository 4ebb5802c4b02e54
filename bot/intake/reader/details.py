"""Fits the places, cards and marks that clauses name to one role's night."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from bot.intake.reader.clauses import CARDS, DEEDS, OTHERS, SUPPOSED, Clause, first, has
from bot.intake.reader.heard import Scene
from engine.game.claims import OWN, SOME_CENTER, Detail, DetailKind, Story
from engine.places import CENTER, Place
from engine.stories.fitting import Fit, Mention, fit, is_tellable
from engine.stories.outlines import kin, outlines, told_by
from engine.stories.telling import Lineup, with_mark

# What a verb tells of, and what else it may once the role is named.
_KINDS: Mapping[str, tuple[set[DetailKind], set[DetailKind]]] = {
    "look": ({"look", "copy"}, {"meet"}),
    "swap": ({"swap", "take"}, {"shift"}),
    "take": ({"take"}, {"copy", "look", "swap", "mark"}),
    "rob": ({"take"}, {"swap_marks"}),
    "give": ({"swap"}, {"gift", "shield", "shift", "mark"}),
    "shift": ({"shift"}, {"swap"}),
    **{kind: ({kind}, set()) for kind in ("copy", "shield", "tap", "gift")},
}


def kinds_of(clause: Clause, *, loose: bool = False) -> frozenset[DetailKind]:
    if clause.has("mark"):
        return frozenset({"see_mark"} if clause.has("look") else {"mark", "swap_marks"})
    verbs = [_KINDS[tag] for token in clause.tokens for tag in token.tags if tag in _KINDS]
    return frozenset().union(*(strict | more if loose else strict for strict, more in verbs))


def fitted(
    scene: Scene, role: str, told: Sequence[Clause], said: Sequence[Clause], *, named: bool
) -> list[Fit]:
    """The stories that account for the `told` clauses. Any that is `said` may tell of no deed."""
    lineup = told_by(scene.lineup, scene.speaker)
    can = [detail for each in outlines(lineup, role, ()) for detail in each.details]
    company = {card for d in can if d.kind == "meet" for card in lineup.rules.shown_cards[d.what]}
    lonely = [each for each in said if company and _says_alone(each, company)]
    told = [each for each in told if each not in lonely or not each.has("meet")]
    idle = any(_says_idle(each, can) for each in said)
    own = (each for each in said if each.own or not (each.doubt or each.has("role", *OTHERS)))
    facts = (each.values("named_fact") for each in own if not each.has("not", *SUPPOSED))
    fact = next(chain.from_iterable(facts), "") if any(d.kind == "learn" for d in can) else ""
    for loose in (False, True) if named else (False,):
        for mentions in _pairings(scene, role, told, can, loose=loose):
            for alone, passed in dict.fromkeys([(bool(lonely), idle), (False, False)]):
                found = {
                    each.story: each
                    for way in _with_real_cards(lineup, mentions)
                    for each in fit(lineup, role, way, alone=alone, idle=passed, fact=fact)
                }
                if fits := list(found.values()):
                    return [f for f in fits if _meets_its_kind(f.story, lineup)] or fits
    return []


def _with_real_cards(lineup: Lineup, mentions: list[Mention]) -> list[list[Mention]]:
    """In a deck with no plain Werewolf, "a wolf" may be any of its other wolves."""
    name = next((each.face for each in mentions if each.face and each.face not in lineup.cards), "")
    return [
        [each._replace(face=card) if each.face == name else each for each in mentions]
        for card in kin(lineup, name)
    ] or [mentions]


def _meets_its_kind(story: Story, lineup: Lineup) -> bool:
    """Of a role with several meetings, "with Ben" tells of the one with its own kind."""
    met = [detail.what for detail in story.details if detail.kind == "meet" and detail.at]
    return bool(met) and all(story.role in lineup.rules.shown_cards[each] for each in met)


def _says_alone(clause: Clause, company: set[str]) -> bool:
    roles = set(clause.values("role"))
    if clause.has(*OTHERS, "said", "ask"):
        return False
    if clause.has("not", "nothing"):
        nobody = roles or clause.has("meet") or (clause.has("nothing") and not clause.has(*CARDS))
        return bool(nobody) and roles <= company and not (clause.own or clause.has("alone"))
    # "The other Mason is in the center."
    away = clause.has("meet") and clause.has("center", "middle") and not clause.has(*DEEDS)
    return away or (clause.has("alone") and not clause.doubt)


def _says_idle(clause: Clause, can: Sequence[Detail]) -> bool:
    denied = clause.has("not", "nothing") and any(d.kind in kinds_of(clause) for d in can)
    vague = not clause.has("role", "me", "unknown", *OTHERS, *SUPPOSED, *CARDS)
    return vague and (denied or clause.has("pass"))


def _pairings(
    scene: Scene, role: str, told: Sequence[Clause], can: Sequence[Detail], *, loose: bool
) -> Iterator[list[Mention]]:
    """Each place with a face in turn, or all with the one face, and then places and faces apart."""
    deeds = {detail.kind for detail in can}
    looks_at_own = any(detail.at == (OWN,) and detail.face for detail in can)
    places: dict[Place, Mention] = {}
    faces: list[Mention] = []
    rest: list[Mention] = []
    for clause in told:
        kinds = kinds_of(clause, loose=loose)
        if "meet" in deeds and (clause.has("meet") or (clause.has("with") and not kinds)):
            kinds |= {"meet"}
        if clause.has("look") and not clause.has("player", *CARDS):
            kinds |= {"take"}
        for place in _places(scene, clause, shifts="shift" in deeds, sides=has(told, "side")):
            mention = Mention(place, "", kinds)
            if place in places or place == OWN:
                rest.append(mention)
            else:
                places[place] = mention
        goes_on = has(told, "look") and not clause.has("i", "player", "meet", "alone")
        for face in _faces(scene, clause):
            # What a Seer "got" is what she saw.
            if clause.own and (looks_at_own or "take" in deeds or not clause.has("got")):
                rest += [Mention(OWN, face)] if face != role or looks_at_own else []
            elif face != role or looks_at_own or goes_on or clause.has("look", *CARDS):
                faces.append(Mention(None, face, kinds))
    if looks_at_own and has(told, "same") and not any(each.face for each in faces + rest):
        rest.append(Mention(OWN, role))
    if places.keys() & set(CENTER):
        places.pop(SOME_CENTER, None)
    at = list(places.values())
    each_face = faces * len(at) if len(faces) == 1 and not has(told, "one") else faces
    if at and len(at) == len(each_face) and SOME_CENTER not in places:
        yield [a._replace(face=b.face) for a, b in zip(at, each_face, strict=True)] + rest
    yield at + faces + rest


def _faces(scene: Scene, clause: Clause) -> list[str]:
    faces = []
    for face in clause.values("role"):
        others = kin(scene.lineup, face)
        faces.append(others[0] if len(others) == 1 and face not in scene.lineup.cards else face)
    twice = clause.has("two", "both") and not clause.has("one", "player") and len(faces) == 1
    return faces * 2 if twice and not clause.has(*CENTER) else faces


def _places(scene: Scene, clause: Clause, *, shifts: bool, sides: bool) -> Iterator[Place]:
    for at, token in enumerate(clause.tokens):
        before, after = first(clause.tokens[:at][::-1]), first(clause.tokens[at + 1 :], ())
        numbers = [place for place in CENTER if token.has(place)]
        labelled = before.has("card", "center", "middle") and not after.has("role", "card")
        if token.has("player"):
            yield OWN if token.value == scene.speaker else token.value
        elif token.has("you") and scene.you:
            yield scene.you
        elif token.has("me") or (token.tags == {"i"} and before.has("and", "with", *DEEDS)):
            yield from [OWN] if clause.has(*DEEDS) else []
        elif token.has("side") and shifts and not clause.has("center"):
            yield "left" if token.has("c1") else "right"
        elif token.tags in ({"one"}, {"two"}) and labelled:
            yield CENTER[0] if token.has("one") else CENTER[1]
        elif token.has("center", "middle") and not numbers:
            listed = sides and not has((before, after), *CENTER)
            second = token.has("middle") and (listed or has((before, after), "center"))
            yield CENTER[1] if second else SOME_CENTER
        elif token.has("digit") or not clause.has("player") or clause.has("card", *CARDS[:2]):
            yield from numbers


def with_marks(scene: Scene, story: Story, clauses: Sequence[Clause]) -> Story | None:
    """None if the role could not tell of these marks, or they are at odds."""
    for clause in clauses:
        mark, mine = clause.values("named_mark")[0], clause.has("i", "me")
        others = tuple(each for each in clause.values("player") if each != scene.speaker)
        blanks = [d for d in story.details if d.kind == "see_mark" and not d.what]
        kept = [detail for detail in story.details if detail not in blanks]
        if others and clause.has("give"):
            told = [Detail("mark", (other,), mark) for other in others]
        elif others and not (mine and scene.lineup.rules.marks[mark].unites):
            told = [Detail("see_mark", others, mark)]
        elif blanks and (clause.has("look") or not mine):
            told = [blanks[0]._replace(what=mark)]
        elif any(detail.kind == "swap_marks" and detail.at[0] == OWN for detail in kept):
            told = [Detail("see_mark", (OWN,), mark)]
        elif clause.has("he", "you") or (story.own_mark and clause is not clauses[0]):
            return None
        else:
            story = with_mark(scene.lineup, story, Detail("own_mark", others, mark))
            continue
        story = Story.of(story.role, dict.fromkeys(kept + told))
    return story if not clauses or is_tellable(scene.lineup, scene.speaker, story) else None

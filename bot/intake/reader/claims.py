"""Reads the story of words that are meant as a claim. It asks where it would have to guess."""

from collections.abc import Iterator, Sequence

from bot.intake.reader.clauses import (
    ASIDES,
    CARDS,
    DEEDS,
    OTHERS,
    SUPPOSED,
    TENSES,
    Clause,
    first,
    has,
)
from bot.intake.reader.details import fitted, kinds_of, with_marks
from bot.intake.reader.heard import Correction, HeardClaim, Scene, Unclear, Unreadable
from bot.intake.reader.lexicon import tagged
from engine.game.claims import OWN, SEEING, SOMEONE, Story
from engine.places import CENTER
from engine.stories.fitting import Fit, is_tellable
from engine.stories.outlines import kin, outlines

MOST_CANDIDATES = 4
_MOST_NAMES = 9
"""Of players, roles and center cards. No story has more."""


def read_story(said: Sequence[Clause], scene: Scene) -> HeardClaim | Correction | Unclear:
    if scene.is_to_computers and (longer := _with_its_face(said, scene)):
        return Correction(longer)
    marks = [each for each in said if each.has("named_mark") and each.has("mark", "look", *TENSES)]
    said = [each for each in said if each not in marks]
    roles, standing = _dealt_roles(said), scene.standing
    found, used = _best_fits(said, roles, scene)
    if marks and standing and not has(said, "role", *DEEDS):
        found = [Fit(standing, room=False)]
    elif not found and not roles and (longer := _with_company(said, scene)):
        return Correction(longer)
    stories = [story for each in found if (story := with_marks(scene, each.story, marks))]
    why = next((each.doubt for each in marks if each.doubt), None)
    if found and used:
        why = why or _doubt(said, found[0], used)
    elif not stories:
        doubts = (each.doubt for each in said if each.doubt and each.has("role", *DEEDS))
        why = why or (Unreadable.DOES_NOT_FIT if roles else next(doubts, Unreadable.NO_ROLE))
    if len(stories) == 1 and not why:
        goes_on = standing and not roles and stories[0].role == standing.role
        return Correction(stories[0]) if goes_on else HeardClaim(stories[0])
    offered = dict.fromkeys(stories or [Story(role=role) for _, role in roles])
    in_deck = tuple(story for story in offered if story.role in scene.lineup.deck)
    return Unclear(why or Unreadable.AMBIGUOUS, in_deck[:MOST_CANDIDATES])


def _with_its_face(said: Sequence[Clause], scene: Scene) -> Story | None:
    """As when "and it was the Seer" follows "I robbed Ben"."""
    story, (opening, *later) = scene.standing, said or [Clause(())]
    blanks = [d for d in story.details if d.kind in SEEING and not d.face] if story else []
    is_bare = opening.is_only("past", "role", "a", "be", "it", "card")
    is_bare = is_bare or opening.is_only("got", "role", "a", "i", "with", "from", *OTHERS)
    faces, goes_on = opening.values("role"), has(later, "role", "retract", "not", *DEEDS)
    is_bare = is_bare and len(faces) == 1 and not (goes_on or opening.doubt)
    if not (story and blanks and is_bare and {*opening.values("player")} <= {*blanks[-1].at}):
        return None
    details = (d._replace(what=faces[0]) if d is blanks[-1] else d for d in story.details)
    longer = Story.of(story.role, details)
    return longer if is_tellable(scene.lineup, scene.speaker, longer) else None


def _with_company(said: Sequence[Clause], scene: Scene) -> Story | None:
    """The standing claim, with its teller's company, a fact, or that they did nothing."""
    standing = scene.standing
    if not standing or standing.role not in scene.lineup.deck or has(said, *SUPPOSED):
        return None
    told = [each for each in said if not each.doubt and each.has("player")]
    if not all(each.has("meet", "with") for each in told):
        return None
    found = fitted(scene, standing.role, told, said, named=False)
    added = found[0].story.details if len(found) == 1 else ()
    if not has(said, "alone", "meet", "with", "role"):  # "I did nothing" is not "I woke alone".
        added = tuple(detail for detail in added if detail.kind != "meet")
    kinds = {detail.kind for detail in added}
    if not kinds or not kinds <= {"meet", "pass", "learn"}:
        return None
    if "pass" in kinds:
        kept = [d for d in standing.details if d.kind in {"meet", "own_mark"} - kinds]
        return Story.of(standing.role, [*kept, *added])
    return Story.of(standing.role, [*added, *(d for d in standing.details if d.kind not in kinds)])


def _dealt_roles(said: Sequence[Clause]) -> list[tuple[Clause, str]]:
    """Where the speaker may name the card that they were dealt, the likeliest first."""
    plain = [each for each in said if not each.doubt]
    own = [(each, each.own.value) for each in plain if each.own]
    if dealt := [named for named in own if not named[0].has("now", "got")]:
        return [named for named in dealt if named is dealt[0] or named[0].has("past")][:2]
    opening = next((each for each in plain if each.has("role", *DEEDS, *CARDS)), None)
    if not opening or opening.own:
        return own[:2]
    # "Seer, Ben is a wolf" and "Ben werewolf seer", but not "the Seer is" or "Seer in the center"
    role, *rest = [t for t in opening.tokens if not t.tags <= {"a", "at", "alone", "be", "past"}]
    following = first(opening.tokens[opening.tokens.index(role) + 1 :], ())
    described = following.has("be", "at", "object") or (following.has("center") and len(rest) == 1)
    if role.has("role") and not role.has("be", "object") and not described:
        return [(opening, role.value), *own[:1]]
    listed = len(rest) > 1 and all(token.has("role") for token in rest)
    return [(opening, rest[-1].value)] if listed else own[:2]


def _best_fits(
    said: Sequence[Clause], roles: Sequence[tuple[Clause, str]], scene: Scene
) -> tuple[list[Fit], Sequence[Clause]]:
    """The stories, and the clauses that they account for."""
    for told in _selections(said):
        for clause, role in roles:
            name = clause.own or next(token for token in clause.tokens if token.value == role)
            rest = Clause([token for token in clause.tokens if token is not name])
            others = [rest if each is clause else each for each in told]
            itself = [role] if role in scene.lineup.deck else []
            if not itself and not kin(scene.lineup, role):
                return [Fit(Story(role=role), room=False)], [clause]
            for cards in (itself, kin(scene.lineup, role)):
                found = [f for card in cards for f in fitted(scene, card, others, said, named=True)]
                if found:
                    return found, [clause, *told]
        # Whoever opens with "I'm a Villager" is no Robber, whatever they go on to say.
        opening = [clause for clause, _ in roles if not clause.has("now", "got")][:1]
        if not (opening and opening == told[:1]) and (found := _implied(told, said, scene)):
            return found, told
    return [], ()


def _selections(said: Sequence[Clause]) -> Iterator[list[Clause]]:
    """All that is plainly said, and then without what may only be later talk or an opinion."""
    plain = [each for at, each in enumerate(said) if _may_tell(said, at)]
    deeds = [at for at, each in enumerate(plain) if each.has(*DEEDS)]
    early = plain[: max(deeds, default=len(plain)) + 2]
    facts = [each for each in plain if not _is_opinion(each)]
    for told in (plain, *(each for each in (early, facts) if each != plain)):
        if sum(len(each.values("role") + each.values("player")) for each in told) <= _MOST_NAMES:
            yield told


def _is_opinion(clause: Clause) -> bool:
    says_what = clause.has("be") or (clause.has("role") and clause.has(*OTHERS))
    return says_what and not (clause.own or clause.has(*DEEDS, "with", "meet"))


def _may_tell(said: Sequence[Clause], at: int) -> bool:
    """Whether this clause may be a part of the story."""
    clause, following = said[at], next(iter(said[at + 1 :]), Clause(()))
    if clause.doubt or not clause.has("role", "you", "same", "player", *DEEDS, *CARDS):
        return False
    if clause.has("player") and clause.has("now") and not clause.has("i", "role", *DEEDS):
        return False  # "So Ben has it now."
    if clause.is_only("be", "player") and clause.tokens[0].has("player") and at > 0:
        return False  # "So Ben has it."
    if len(clause.tokens) == 1 and at > 0 and following.has("ask"):
        return False  # "Seer, what did you see?"
    if len(clause.tokens) == 1 and clause.has(*OTHERS) and has(said, "i"):
        # A name by itself is whoever is spoken to, unless it is in a list or gets a face.
        listed = any(each.has(*DEEDS) and each.sentence == clause.sentence for each in said[:at])
        return listed or (following.has("role") and not (following.own or following.has("player")))
    # "The wolf is still out there."
    is_subject = clause.tokens[0].has("a") and first(clause.tokens).has("role") and clause.has("be")
    return not is_subject or bool(clause.own) or clause.has("me", "meet", *OTHERS, *CARDS)


def _implied(told: Sequence[Clause], said: Sequence[Clause], scene: Scene) -> list[Fit]:
    """The role is that of the standing claim, or only its deed gives it away."""
    lineup, deeds = scene.lineup, frozenset().union(*map(kinds_of, told))
    if scene.is_to_computers and scene.standing and has(told, "past") and has(told, *CENTER):
        deeds = deeds or frozenset({"look"})  # "The first one was a wolf"
    doers = [
        role
        for role in dict.fromkeys(lineup.deck)
        if deeds and (has(told, "copy") or not lineup.rules.roles[role].copies)
        if any(d.kind in deeds for each in outlines(lineup, role, ()) for d in each.details)
    ]
    if (standing := scene.standing) and standing.role in doers:
        # "I saw a wolf" goes on from "I looked at Ben".
        places = [tagged(at) if at in CENTER else tagged("player", at) for at in standing.places]
        earlier = [] if standing.faces or has(told, "player", *CARDS) else [Clause(places)]
        if found := _going_on(standing, told, said, scene):
            return found
        if found := fitted(scene, standing.role, [*earlier, *told], said, named=False):
            return found
    found = [each for role in doers for each in fitted(scene, role, told, said, named=False)]
    likeliest = [each for each in found if each.story.role == _usual_doer(told)]
    whole = [each for each in found if _is_whole(each.story, lineup.cards)]
    if likeliest and has(told, "he", "you") and not has(told, "role"):
        return likeliest
    return whole or likeliest


def _going_on(
    standing: Story, told: Sequence[Clause], said: Sequence[Clause], scene: Scene
) -> list[Fit]:
    """All of the standing claim and more, as when "I gave it to Ben" follows a look at a card."""
    earlier = []
    for detail in standing.details:
        if detail.kind == "meet" and not detail.at:
            earlier.append(Clause([tagged("alone")]))
        elif detail.kind == "look" and detail.face and detail.at[0] in CENTER:
            earlier.append(
                Clause([tagged("look"), tagged(detail.at[0]), tagged("role", detail.face)])
            )
    if not earlier or scene.overheard:
        return []
    found = fitted(scene, standing.role, [*earlier, *told], [*earlier, *said], named=True)
    return [each for each in found if set(standing.details) < set(each.story.details)]


def _usual_doer(told: Sequence[Clause]) -> str:
    """As in "I looked at your card", "I robbed her" and "I swapped you and Ben"."""
    if has(told, "look") and has(told, "card", "two") and has(told, "two", *OTHERS):
        return "seer"
    with_own_card = has(told, "swap") and has(told, "with", "me") and not has(told, "player")
    if (has(told, "rob") or with_own_card) and has(told, *OTHERS):
        return "robber"
    return "troublemaker" if has(told, "swap") and has(told, "he", "you") else ""


def _is_whole(story: Story, cards: Sequence[str]) -> bool:
    """Whether it says enough to give its role away."""
    return bool(story.details) and not any(
        SOMEONE in d.at
        or d.kind == "pass"
        or (d.kind == "look" and not d.face)
        or (d.face == story.role and cards.count(d.face) == 1 and OWN not in d.at)
        for d in story.details
    )


def _is_a_guess(story: Story, used: Sequence[Clause], said: Sequence[Clause]) -> bool:
    # "I'm a wolf hunter", "I'm the Robber, Ben is a wolf"
    if story.faces and not has(said, "past", "got", "now", "same", *DEEDS, *CARDS):
        judged = any(each.has("player") and each.has("be") for each in used)
        return not story.places or (judged and story.details[0].kind == "take")
    # "I looked at Ben's mark, vampire"
    if has(used, "mark") and any(each.face and SOMEONE in each.at for each in story.details):
        return True
    # What somebody is now need not be what they were dealt.
    return bool(used[0].own) and used[0].has("now") and not story.details


def _doubt(said: Sequence[Clause], found: Fit, used: Sequence[Clause]) -> Unreadable | None:
    """Whether the story is a guess, or what it leaves out is a reason to ask."""
    opening, *later = said[said.index(used[0]) :]
    if _is_a_guess(found.story, used, said):
        return Unreadable.AMBIGUOUS
    if has((opening, *later), "retract", "meant"):
        return Unreadable.UNSURE
    for clause in (each for each in later if each not in used):
        roles, near = clause.values("role"), clause.sentence == opening.sentence
        # "I'm the Seer... not", "I'm the Seer, or the Robber", "I was the Seer last game"
        if clause.is_only("not", "a") or (near and clause.is_only("maybe", "i", "a", "role")):
            return Unreadable.UNSURE
        if clause is later[0] and clause.is_only("said", "a", "at"):
            return Unreadable.UNSURE
        if clause.own and clause.has("not") and found.story.role in roles:
            return Unreadable.NEGATED
        adds = clause.has("player", "me", *CARDS) and clause.has("role", *DEEDS)
        is_aside = clause.has("ask", *ASIDES) or roles == [found.story.role]
        if found.room and near and adds and not is_aside:
            return clause.doubt or Unreadable.DOES_NOT_FIT
    return None

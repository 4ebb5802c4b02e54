"""Pairs the places that clauses name with the faces that they name."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.intake.reader.clauses import Clause
from bot.intake.reader.tags import DIRECTIONS, NUMBERS, Tag, Token, first, kinds_of
from engine.game.claims import OWN, SOME_CENTER, Kind
from engine.places import CENTER, Place, Player
from engine.stories.fitting import Mention


class Mentions:
    """Gathers them for one role, which can tell details of the given kinds."""

    def __init__(self, speaker: Player, kinds: frozenset[Kind], *, loose: bool) -> None:
        self._speaker, self._kinds, self._loose = speaker, kinds, loose
        self._found: list[Mention] = []
        self._faceless: list[int] = []
        self._placeless: list[int] = []
        """Both are indexes of mentions that a later clause may still pair up."""
        self._center: Mention | None = None

    def of(self, clauses: Iterable[Clause]) -> list[Mention]:
        for clause in clauses:
            self._add(clause)
        found = [mention for mention in self._found if mention.place or mention.face]
        if self._center and not any(m.place in (*CENTER, SOME_CENTER) for m in found):
            found.insert(0, self._center)
        return found

    def _add(self, clause: Clause) -> None:
        kinds = self._kinds_of(clause)
        named = self._named(clause)
        places = list(dict.fromkeys(place for place, _ in named if place))
        faces = [face for _, face in named if face]
        # What a Seer "got" is what she saw.
        seen = clause.has(Tag.GOT) and not clause.has(Tag.NOW) and "take" not in self._kinds
        if clause.own_role is not None and not seen:
            own = clause.tokens[clause.own_role].value
            faces.remove(own)
            named.remove((None, own))
            self._found.append(Mention(OWN, own))
        if OWN in places and (len(places) > 1 or clause.has(Tag.CENTER)):
            self._found.append(Mention(OWN, "", kinds))
            places.remove(OWN)
        if clause.has(Tag.CENTER) and not {*places} & {*CENTER}:
            self._center = Mention(SOME_CENTER, "", kinds)
        if places:
            self._add_places(clause, named, places, faces, kinds)
        elif faces:
            self._add_faces(clause, faces, kinds)

    def _kinds_of(self, clause: Clause) -> frozenset[Kind]:
        kinds = kinds_of(clause.tags, loose=self._loose)
        together = clause.has(Tag.MEET) or (clause.has(Tag.WITH) and not kinds)
        if "meet" in self._kinds and together:
            kinds |= {"meet"}
        if clause.has(Tag.LOOK) and not clause.has(Tag.PLAYER | Tag.NUMBERED | Tag.CENTER):
            kinds |= {"take"}
        return kinds

    def _named(self, clause: Clause) -> list[tuple[Place | None, str]]:
        """Each place and each face, in the order of the words."""
        named: list[tuple[Place | None, str]] = []
        for index, token in enumerate(clause.tokens):
            before, after = clause.tokens[:index][::-1], clause.tokens[index + 1 :]
            if token.has(Tag.ROLE):
                twice = first(before, Tag.BE | Tag.CARD).has(Tag.TWO) and clause.values(
                    Tag.ROLE
                ) == [token.value]
                named += [(None, token.value)] * (
                    1 + (twice and not clause.has(Tag.NUMBERED | Tag.PLAYER))
                )
            elif place := self._place(clause, token, before, after):
                named.append((place, ""))
        return named

    def _place(
        self, clause: Clause, token: Token, before: Sequence[Token], after: Sequence[Token]
    ) -> Place | None:
        if token.has(Tag.PLAYER):
            return OWN if token.value == self._speaker else token.value
        if token.has(Tag.ME) or (
            token.tags == Tag.I and first(before, Tag.WITH).has(Tag.VERB | Tag.AND)
        ):
            return OWN if clause.has(Tag.VERB) else None
        if not token.has(Tag.NUMBERED):
            return None
        place = NUMBERS[token.tags & Tag.NUMBERED]
        if token.has(Tag.SIDE) and "shift" in self._kinds and not clause.has(Tag.CENTER):
            return DIRECTIONS[place]
        # "First" and "right" are common words too.
        beside = first(before).tags | first(after).tags
        of_cards = token.has(Tag.DIGIT) or clause.has(Tag.CENTER) or beside & Tag.CARD
        stray = clause.has(Tag.PLAYER) or first(after[:1]).tags == Tag.I
        return place if of_cards or not stray else None

    def _add_places(
        self,
        clause: Clause,
        named: list[tuple[Place | None, str]],
        places: list[Place],
        faces: list[str],
        kinds: frozenset[Kind],
    ) -> None:
        if self._placeless:
            self._faceless, self._placeless = [], []
        alike = len({place in CENTER for place in places}) == 1
        if len(places) == len(faces):
            pairs = dict(zip(places, faces, strict=True))
        elif len(faces) == 1 and alike and _is_said_of_all(clause):
            pairs = dict.fromkeys(places, faces[0])
        elif len(faces) == 1 and alike:
            pairs = {}
        else:
            pairs = {place: face for (place, _), (_, face) in pairwise(named) if place and face}
        for place in places:
            self._faceless = [i for i in self._faceless if self._found[i].place != place]
            if place not in pairs and place != OWN:
                self._faceless.append(len(self._found))
            self._found.append(Mention(place, pairs.get(place, ""), kinds))
        for face in pairs.values():
            faces = (
                faces[: faces.index(face)] + faces[faces.index(face) + 1 :]
                if face in faces
                else faces
            )
        self._found += [Mention(None, face) for face in faces]

    def _add_faces(self, clause: Clause, faces: list[str], kinds: frozenset[Kind]) -> None:
        if clause.has(Tag.BOTH) and len(faces) == 1:
            faces = faces * 2
        for face in faces:
            if self._faceless:
                self._placeless.append(len(self._found))
            self._found.append(
                Mention((self._center and not self._faceless and SOME_CENTER) or None, face, kinds)
            )
        if len(self._faceless) == len(self._placeless):
            for place, face_at in zip(self._faceless, self._placeless, strict=True):
                self._found[place] = self._found[place]._replace(face=self._found[face_at].face)
                self._found[face_at] = Mention()
            self._faceless, self._placeless = [], []


def _is_said_of_all(clause: Clause) -> bool:
    """As in "1 and 3 are villagers", and not in "I saw 1 and 3, one was a wolf"."""
    role = next(index for index, token in enumerate(clause.tokens) if token.has(Tag.ROLE))
    sides = (clause.tokens[:role], clause.tokens[role + 1 :])
    on_one_side = not all(any(t.has(Tag.PLAYER | Tag.NUMBERED) for t in side) for side in sides)
    places = [token for token in clause.tokens if token.has(Tag.PLAYER | Tag.NUMBERED)]
    single = clause.has(Tag.ONE)
    single |= bool(sides[0]) and sides[0][-1].has(Tag.A) and not clause.has(Tag.BOTH)
    return on_one_side and not single and len(set(places)) == len(places)

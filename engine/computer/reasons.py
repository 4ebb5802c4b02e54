"""The reasons that a computer gives aloud. Each rests on public facts and on its own story."""

from collections import Counter
from collections.abc import Sequence

from engine.computer.board import is_a, movers_of, shows_own_card
from engine.computer.discretion import is_damning, roles_shown
from engine.computer.hearing import clashes_in, hearing_of, news_in, silent_in, stories_in
from engine.computer.intentions import intentions_in
from engine.computer.tonight import is_guilty, tonight_of
from engine.computer.worlds import World, chance_that
from engine.game.claims import OWN, Detail, Story
from engine.game.statements import Grounds
from engine.game.view import View
from engine.night.actions import moved
from engine.places import Deck, Places, Player
from engine.stories.contradictions import Contradiction
from engine.stories.moves import deeds_in


def reason_for_clash(clash: Contradiction, target: Player, me: Player, deck: Deck) -> Grounds:
    rivals = [player for player in clash.players if player != target]
    if not rivals:
        return Grounds(kind="impossible")
    rival = me if me in rivals else rivals[0]
    # "A wolf" may stand for wolves of other names, and a reason can name only a card in play.
    if clash.kind == "too_many" and clash.card in deck:
        return Grounds(kind="same_card", player=rival, card=clash.card)
    return Grounds(kind="contradicts", player=rival)


class Reasons:
    """What one computer can say for and against the others."""

    def __init__(self, view: View, me: Player) -> None:
        self._view, self._me = view, me
        self._hearing = hearing_of(view)
        self._roles = tonight_of(self._hearing.lineup).roles
        self._stories = stories_in(self._hearing)
        self._tellers = sorted(self._stories, key=lambda teller: teller != me)

    def against(self, target: Player, worlds: list[World]) -> Grounds:
        """It goes "with the table" only where most of the others have named that vote."""
        reason = self._case(target, worlds)
        votes = [to for by, to in intentions_in(self._view.statements).items() if by != self._me]
        if reason.kind == "agrees" and 2 * votes.count(target) <= len(votes):
            return Grounds(kind="likeliest")
        return reason

    def _case(self, target: Player, worlds: list[World]) -> Grounds:
        """How the target comes to be a monster, in most of the worlds in which they are one."""
        if confession := self.confession(target):
            return confession
        guilty = chance_that(worlds, lambda w: w.roles[target].monster)
        born = chance_that(
            worlds, lambda w: w.roles[target].monster and self._roles[w.dealt[target]].monster
        )
        if worlds and 2 * born >= guilty:
            return self._as_dealt(target)
        source, movers = self.origin(target, [w for w in worlds if w.roles[target].monster])
        if source in self._view.players and source != target:
            because = self._as_dealt(source)
            if because.kind != "agrees":
                return Grounds(kind="got_card", player=source, players=movers, because=because)
        if witness := self.witness(target):
            return witness
        marked = chance_that(
            worlds,
            lambda w: w.roles[target].monster and not self._roles[w.night.face(target).id].monster,
        )
        if 2 * marked > guilty and not self.clash(target):
            return Grounds(kind="turned")
        if worlds and movers and source not in self._view.players:
            seen = [
                d for p in movers for d in self._stories[p].details if d.face and source in d.at
            ]
            if seen and not any(map(self._shows_monster, seen)):
                return Grounds(kind="likeliest")  # The move, as it is told, would clear them.
            return Grounds(kind="turned", players=movers)
        return self._as_dealt(target)

    def confession(self, player: Player) -> Grounds | None:
        """If their own story leaves them a monster, and nobody else says that they moved it."""
        if not (story := self._stories.get(player)):
            return None
        if story.own_mark and is_damning(self._view.rules, story.own_mark.what):
            return Grounds(kind="confessed")
        card = [story.role, *(d.face for d in story.details if shows_own_card(d))][-1]
        movers = self.movers(player)
        traded_blindly = player in movers and card == story.role
        if self._roles[card].monster and not traded_blindly and movers <= {player}:
            return Grounds(kind="confessed", card=card)
        return None

    def is_exposed(self, player: Player) -> bool:
        """Whether it could not call them innocent, given their own story and its own."""
        mine = self._stories[self._me].details if self._me in self._stories else ()
        seen = any(player in d.at and d.kind != "take" and self._shows_monster(d) for d in mine)
        if seen and not self.movers(player):
            return True
        return bool(self.confession(player)) or self.clash(player) == Grounds(kind="impossible")

    def in_favor(self, player: Player) -> Grounds | None:
        """Somebody has seen the harmless card that they claim, and nobody has moved it."""
        backer = self._backer(player)
        if backer and not self.movers(player) and not self.is_exposed(player):
            return Grounds(kind="backed", player=backer)
        return None

    def for_itself(self) -> Grounds:
        """Who says that they saw the card that it claims, if anybody does."""
        if backer := self._backer(self._me):
            return Grounds(kind="backed", player=backer)
        said = self._view.statements
        is_backed = any(
            s.reason and (s.target, s.reason.kind) == (self._me, "fits_mine") for s in said
        )
        role = self._stories[self._me].role
        return Grounds(kind="own_story" if is_backed else "unconfirmed", card=role)

    def clash(self, target: Player) -> Grounds | None:
        clashes = (clash for clash in clashes_in(self._hearing) if target in clash.players)
        ranked = sorted(clashes, key=lambda c: (self._me not in c.players, len(c.players)))
        return reason_for_clash(ranked[0], target, self._me, self._view.deck) if ranked else None

    def rivals(self) -> Places:
        """Whose story cannot be true if its own is."""
        pairs = (c.players for c in clashes_in(self._hearing) if len(c.players) == 2)
        return tuple(p for pair in pairs if self._me in pair for p in pair if p != self._me)

    def missighting(self, other: Player) -> Grounds | None:
        """If they say that they saw another card in its hand, and nobody else has moved that."""
        seen = [d.face for d in self._stories[other].details if self._me in d.at and d.face]
        fits = any(is_a(self._view.rules, self._stories[self._me].role, face) for face in seen)
        if seen and not fits and self.movers(self._me) <= {other}:
            return Grounds(kind="contradicts", player=self._me)
        return None

    def doubt(self, player: Player) -> Grounds | None:
        """What the board has against the story of a player who has told one."""
        return self.clash(player) or self.missighting(player) or self.witness(player)

    def _as_dealt(self, player: Player) -> Grounds:
        """Why they may have been dealt a monster."""
        story = self._stories.get(player)
        if story and self._roles[story.role].monster:
            return Grounds(kind="confessed", card=story.role)
        if player == self._me:
            return Grounds(kind="agrees")
        if reason := self.witness(player) or self.clash(player):
            return reason
        if not story:
            return Grounds(kind="silent" if player in silent_in(self._view) else "likeliest")
        earlier = [
            s.role for by, s in self._view.all_claims if by == player and s.role != story.role
        ]
        if earlier:
            return Grounds(kind="changed_story", card=earlier[-1])
        backer = self._backer(player)
        if backer == self._me:
            return Grounds(kind="agrees")
        return Grounds(kind="unconfirmed", player=backer, card=story.role)

    def witness(self, player: Player) -> Grounds | None:
        for teller in self._tellers:
            for detail in self._stories[teller].details:
                if teller != player and player in detail.at and self._shows_monster(detail):
                    card = detail.face if detail.face in self._view.deck else ""
                    return Grounds(kind="saw_card", player=teller, card=card)
        return None

    def _shows_monster(self, detail: Detail) -> bool:
        shown = (
            [self._roles[detail.face]] if detail.face else roles_shown(self._hearing.lineup, detail)
        )
        return any(role.monster for role in shown)

    def _backer(self, player: Player) -> Player:
        story = self._stories.get(player)
        if not story or is_guilty(self._roles[story.role]):
            return ""
        for teller in self._tellers:
            for detail in self._stories[teller].details:
                cards = [detail.face]
                if detail.kind == "meet":
                    cards = [role.id for role in roles_shown(self._hearing.lineup, detail)]
                if teller != player and player in detail.at and story.role in cards:
                    return teller
        return ""

    def movers(self, player: Player) -> set[Player]:
        """Who says that they moved a player's card."""
        return set(movers_of(self._stories, player, self._view.announcements))

    def origin(self, player: Player, worlds: Sequence[World] = ()) -> tuple[str, Places]:
        """Where the player's card was dealt if the stories are true, and who moved it, in order."""
        place = player
        movers: Places = ()
        for deed in reversed(deeds_in(self._view, self._believed(worlds))):
            # A swap of "someone" with "someone" moves nothing that can be followed.
            if place in deed.ring and len(set(deed.ring)) > 1:
                place = moved({each: each for each in deed.ring}, deed.ring)[place]
                movers = (deed.teller, *movers)
        return place, movers

    def _believed(self, worlds: Sequence[World]) -> dict[Player, Story]:
        """Of too many who claim one card: itself, then the likeliest, then the first to claim."""
        told_at, stories = news_in(self._view.statements), self._stories

        def doubt(teller: Player) -> tuple[bool, float, int]:
            honest = sum(w.weight for w in worlds if w.dealt[teller] == stories[teller].role)
            return teller != self._me, -honest, told_at.get(teller, 0)

        left, believed = Counter(self._view.deck), {}
        for teller in sorted(stories, key=doubt):
            if left[stories[teller].role]:
                left[stories[teller].role] -= 1
                believed[teller] = stories[teller]
        return believed

    def is_said_to_hold(self, player: Player, card: str) -> bool:
        """Whether a story shows this card in their hand, or where theirs came from."""
        source = self.origin(player)[0]
        if source in self._stories and is_a(self._view.rules, card, self._stories[source].role):
            return True
        return any(
            {source, player} & {teller if at == OWN else at for at in detail.at}
            for teller, story in self._stories.items()
            for detail in story.details
            if detail.face and is_a(self._view.rules, card, detail.face)
        )

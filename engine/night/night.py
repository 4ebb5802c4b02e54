"""The cards at night, and all that a role's turn can do to them."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from engine.chance import Chance
from engine.night import actions
from engine.night.actions import UNKNOWN
from engine.night.facts import Fact
from engine.night.marks import Mark
from engine.night.questions import Bar
from engine.omens import NO_OMENS, Omen, Omens, PublicSetup, copy_key
from engine.places import Place, Places, Player
from engine.refusals import Reason
from engine.role import Role, RoleError
from engine.settings import Settings


class TurnTaken(NamedTuple):
    first_action: int
    """How many actions came before it."""
    order: float
    learns: Fact
    player: Player
    called: str
    """The role by whose name its step is known. Empty for a step that belongs to no role."""


class Night:
    """Scratch state for one run through the wake order. A card is known by where it was dealt."""

    def __init__(
        self,
        seats: Places,
        dealt: Mapping[Place, Role],
        settings: Settings,
        first_mark: Mark | None = None,
        omens: Omens = NO_OMENS,
        seed: str | None = None,
        all_roles: Collection[Role] = (),
    ) -> None:
        self.seats = seats
        self.center = tuple([place for place in dealt if place not in seats])
        self.settings = settings
        self.dealt = dealt
        self.omens = omens
        self.secret_omens: dict[str, Omen] = {}
        """By key, what was drawn in the night and is told to nobody."""
        self.all_roles = all_roles or dealt.values()
        """All the ruleset's roles: a scenario's omen may name a monster that its deck lacks."""
        self._seed = seed
        self.acting = {player: dealt[player] for player in seats}
        """The role that each player wakes as: the deal, and then any copy."""
        self.starts_as = dict(self.acting)
        """The deal, with any copy that counts as dealt."""
        self.asleep: set[Player] = set()
        """Who wakes for no more steps."""
        self.marks = dict.fromkeys(seats, first_mark) if first_mark else {}
        self.actions: list[actions.NightAction] = []
        self.fixed_by_deal: set[int] = set()
        """Indexes of the actions that the deal and the copy settle, whatever else is chosen."""
        self.turns: list[TurnTaken] = []
        self.shielded: set[Place] = set()
        self._card_at = {place: place for place in dealt}
        self._changed_cards: dict[Place, Role] = {}
        self._overrides: dict[Player, Role] = {}
        self._recast: dict[str, Role] = {}
        self._conversions: dict[Place, Callable[[Role], Role]] = {}

    @property
    def setup(self) -> PublicSetup:
        return PublicSetup(self.seats, frozenset(self.dealt.values()))

    def face(self, place: Place) -> Role:
        return self.dealt[self._card_at[place]]

    def held(self, place: Place) -> Role:
        """What the card that lies there scores as."""
        card = self._card_at[place]
        role = self._changed_cards.get(card) or self.dealt[card]
        return self._recast.get(role.id, role) if self._recast else role

    def counts_as(self, player: Player) -> Role:
        if player in self._overrides:
            return self._overrides[player]
        role = self.held(player)
        if self._conversions and (convert := self._conversions.get(self._card_at[player])):
            role = convert(role)
        return self.marks[player].over(role) if self.marks else role

    def has_artifact_role(self, player: Player) -> bool:
        return player in self._overrides

    def omen_for(self, me: Player, key: str) -> Omen:
        """The omen that a player follows. A copy who acts after the original has her own."""
        follows = self.acting[me] is not self.starts_as[me]
        return self.omens[copy_key(self.dealt[me].id, key) if follows else key]

    def chance(self, label: str) -> Chance | None:
        """The source of a draw in the night. None in a scenario, which gives what was drawn."""
        return None if self._seed is None else Chance(self._seed, f"omen:{label}")

    def since(self, order: float) -> list[actions.NightAction]:
        """What has been done from a place in the wake order on."""
        starts = (turn.first_action for turn in self.turns if turn.order >= order)
        return self.actions[next(starts, len(self.actions)) :]

    def holders(self, mark: Mark) -> Places:
        return tuple(player for player, held in self.marks.items() if held is mark)

    def all_but(self, *players: Player) -> Places:
        return tuple(player for player in self.seats if player not in players)

    def unshielded(self, places: Iterable[Place]) -> Places:
        return tuple(place for place in places if place not in self.shielded)

    def shields(self) -> Bar:
        return Bar(Reason.SHIELDED, tuple(seat for seat in self.seats if seat in self.shielded))

    def others(self, me: Player) -> Places:
        """The other players whose cards can be looked at or moved."""
        return tuple(p for p in self.seats if p != me and p not in self.shielded)

    def others_acting(self, me: Player, test: Callable[[Role], bool]) -> Places:
        return tuple(p for p, role in self.acting.items() if p != me and test(role))

    def others_awake(self, me: Player, test: Callable[[Role], bool]) -> Places:
        return tuple(p for p in self.others_acting(me, test) if p not in self.asleep)

    def neighbors(self, me: Player) -> Places:
        """The seat before, and the next."""
        seat = self.seats.index(me)
        return self.seats[seat - 1], self.seats[(seat + 1) % len(self.seats)]

    def look(self, me: Player, place: Place) -> Role:
        face = self.face(place)
        self.actions.append(actions.Looked(me, place, face.id))
        return face

    def meet(
        self, me: Player, others: Places, shown_as: str, *, fixed_by_deal: bool = True
    ) -> None:
        """Show `others` to a player. What the deal has fixed is told when its round begins."""
        if fixed_by_deal:
            self.fixed_by_deal.add(len(self.actions))
        self.actions.append(actions.Met(me, others, shown_as))

    def tell(self, me: Player, fact: str) -> None:
        """Tell a player a fact that the deal has fixed."""
        self.fixed_by_deal.add(len(self.actions))
        self.actions.append(actions.Learned(me, fact))

    def proclaim(self, key: str, omen: Omen) -> None:
        self.omens = Omens(self.omens | {key: omen})
        self.actions.append(actions.Proclaimed(UNKNOWN, omen, key))

    def draw_in_secret(self, key: str, omen: Omen) -> None:
        """Record an omen for later steps and for the replay, and leave `omens` as it was."""
        self.secret_omens[key] = omen
        self.actions.append(actions.Drew(UNKNOWN, omen, key))

    def swap(self, me: Player, first: Place, second: Place) -> None:
        self.rotate(me, (first, second), "")

    def rotate(self, me: Player, ring: Places, direction: str) -> None:
        if len(set(ring)) < len(ring):
            raise RoleError(self.acting[me].id, "swaps a card with itself")
        self._card_at = actions.moved(self._card_at, ring)
        self.actions.append(actions.Moved(me, ring, direction))

    def copy(self, me: Player, role: Role) -> None:
        self.acting[me] = self._changed_cards[me] = role
        if self.dealt[me].copies_as_dealt:
            self.starts_as[me] = role
        self.actions.append(actions.Copied(me, role.id))

    def mirror(self, me: Player, place: Place) -> None:
        """Make the card dealt to a player score as another does now, without their knowing what."""
        self._changed_cards[me] = self.held(place)
        self.actions.append(actions.Mirrored(me, self.held(place).id))

    def become(self, me: Player, role: Role) -> None:
        """Change what the card dealt to a player scores as, wherever it lies."""
        self._changed_cards[me] = role
        self.actions.append(actions.Became(me, role.id))

    def recast(self, card: Role, role: Role) -> None:
        """Make every card that scores as one role score as another, and tell everyone."""
        self._recast[card.id] = role
        self.actions.append(actions.Recast(UNKNOWN, card.id, role.id))

    def convert(self, me: Player, convert: Callable[[Role], Role]) -> None:
        """From now on, the card that a player holds scores as `convert` makes it."""
        self._conversions[self._card_at[me]] = convert
        if (role := convert(self.face(me))) is not self.face(me):
            self.actions.append(actions.Converted(me, role.id))

    def tap(self, me: Player, neighbor: Player, side: str) -> None:
        self.actions.append(actions.Tapped(me, neighbor, side))

    def shield(self, me: Player, player: Player) -> None:
        self.shielded.add(player)
        self.actions.append(actions.Shielded(me, player))

    def reveal(self, me: Player, place: Place) -> None:
        self.actions.append(actions.Revealed(me, place, self.face(place).id))

    def give(self, me: Player, player: Player, artifact: str, scores_as: Role | None) -> None:
        if scores_as:
            self._overrides[player] = scores_as
        self.actions.append(actions.Gave(me, player, artifact))

    def mark(self, me: Player, player: Player, mark: Mark) -> None:
        self.marks[player] = mark
        self.actions.append(actions.Marked(me, player, mark.id))

    def hear_of_mark(self, me: Player, player: Player, mark: Mark) -> None:
        self.actions.append(actions.HeardOfMark(me, player, mark.id))

    def check_mark(self, me: Player) -> None:
        if self.marks[me].sleeps:
            self.asleep.add(me)
        self.actions.append(actions.CheckedMark(me, me, self.marks[me].id))

    def look_at_mark(self, me: Player, player: Player) -> None:
        self.actions.append(actions.LookedAtMark(me, player, self.marks[player].id))

    def swap_marks(self, me: Player, first: Player, second: Player) -> None:
        self.marks = actions.moved(self.marks, (first, second))
        self.actions.append(actions.SwappedMarks(me, (first, second)))

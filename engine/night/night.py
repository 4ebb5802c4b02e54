"""The table at night, and all that a role's turn can do to it."""

from collections.abc import Callable, Iterable, Mapping
from heapq import heappush

from engine.night.actions import Action
from engine.places import Place, Places, Player
from engine.role import Role, Wake
from engine.settings import Settings


class Night:
    """Scratch state for one run through the wake order. A card is known by where it was dealt."""

    def __init__(self, seats: Places, dealt: Mapping[Place, Role], settings: Settings) -> None:
        self.seats = seats
        self.center = tuple(place for place in dealt if place not in seats)
        self.settings = settings
        self.dealt = dealt
        self.acting = {player: dealt[player] for player in seats}
        """The role that each player wakes as: the deal, and then any copy."""
        self.actions: list[Action] = []
        self.foregone: set[int] = set()
        """Indexes of the deeds that the deal and the copy settle, whatever else is chosen."""
        self.shielded: set[Place] = set()
        self.waking: list[tuple[int, int, int, Wake]] = []
        self._card_at = {place: place for place in dealt}
        self._changed_cards: dict[Place, Role] = {}
        self._overrides: dict[Player, Role] = {}
        for player, role in self.acting.items():
            for wake in role.wakes:
                self.wake_later(player, wake, wake.order)

    def wake_later(self, player: Player, wake: Wake, order: int) -> None:
        heappush(self.waking, (order, self.seats.index(player), wake.order, wake))

    def face(self, place: Place) -> Role:
        return self.dealt[self._card_at[place]]

    def counts_as(self, player: Player) -> Role:
        card = self._card_at[player]
        return self._overrides.get(player) or self._changed_cards.get(card) or self.dealt[card]

    def unshielded(self, places: Iterable[Place]) -> Places:
        return tuple(place for place in places if place not in self.shielded)

    def others(self, me: Player) -> Places:
        """The other players whose cards can be looked at or moved."""
        return tuple(p for p in self.seats if p != me and p not in self.shielded)

    def others_acting(self, me: Player, test: Callable[[Role], bool]) -> Places:
        return tuple(p for p, role in self.acting.items() if p != me and test(role))

    def look(self, me: Player, place: Place) -> Role:
        face = self.face(place)
        self.actions.append(Action("look", me, (place,), face.id))
        return face

    def meet(self, me: Player, others: Places, shown_as: str, *, foregone: bool = True) -> None:
        """Show `others` to a player. A foregone meeting is told as soon as its round begins."""
        if foregone:
            self.foregone.add(len(self.actions))
        self.actions.append(Action("meet", me, others, shown_as))

    def swap(self, me: Player, first: Place, second: Place) -> None:
        self.rotate(me, (first, second), "")

    def rotate(self, me: Player, ring: Places, direction: str) -> None:
        cards = [self._card_at[place] for place in ring]
        self._card_at.update(zip(ring[1:] + ring[:1], cards, strict=True))
        self.actions.append(Action("move", me, ring, direction))

    def copy(self, me: Player, role: Role) -> None:
        self.acting[me] = self._changed_cards[me] = role
        self.actions.append(Action("copy", me, (), role.id))

    def become(self, me: Player, role: Role) -> None:
        """Change what the card dealt to a player scores as, wherever it lies."""
        self._changed_cards[me] = role
        self.actions.append(Action("become", me, (), role.id))

    def tap(self, me: Player, neighbor: Player, side: str) -> None:
        self.actions.append(Action("tap", me, (neighbor,), side))

    def shield(self, me: Player, player: Player) -> None:
        self.shielded.add(player)
        self.actions.append(Action("shield", me, (player,)))

    def reveal(self, me: Player, player: Player) -> None:
        self.actions.append(Action("reveal", me, (player,), self.face(player).id))

    def give(self, me: Player, player: Player, artifact: str, scores_as: Role | None) -> None:
        if scores_as:
            self._overrides[player] = scores_as
        self.actions.append(Action("gift", me, (player,), artifact))

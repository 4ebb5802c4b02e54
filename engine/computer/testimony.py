"""How likely a player is to make their claim, given the night that they had."""

from math import prod

from engine.computer.habits import Habits
from engine.computer.notes import has_cause_to_lie
from engine.game.claims import Story, is_true, true_story
from engine.game.view import View
from engine.night.actions import Action
from engine.places import Deck, Player
from engine.rulesets.ruleset import Ruleset

# How often a player with no cause to lie says something false all the same.
PERSON_BLUFFS = 0.08
COMPUTER_BLUFFS = 0.004
# How often a player with cause to lie tells the truth, and how often a lie owns to such a role.
CONFESSES = 0.1
FALSELY_CONFESSES = 0.02
# Liars listen first, so they name a fitting face this much more often than chance would.
LUCK = 2.0


class Testimony:
    def __init__(self, view: View, player: Player, habits: Habits) -> None:
        self.player = player
        self.story = view.claims[player]
        self._rules = view.rules
        by_computer = player in view.computers
        self.complete = by_computer
        """A computer leaves nothing out of a true story. A person may."""
        self._habits = habits
        self._bluffs = COMPUTER_BLUFFS if by_computer else PERSON_BLUFFS
        self._as_a_lie = _chance_as_a_lie(view.rules, self.story, view.deck, habits)
        self._judged: dict[tuple[str, tuple[Action, ...]], float] = {}

    def likelihood(self, card: str, actions: tuple[Action, ...]) -> float:
        """For a player who was dealt this card and did these actions."""
        if (card, actions) not in self._judged:
            lies = has_cause_to_lie(self._rules, self.player, card, actions)
            self._judged[card, actions] = self._likelihood(lies, self._holds(card, actions))
        return self._judged[card, actions]

    def rough_likelihood(self, card: str) -> float:
        """For a player who was dealt this card, before the night is played."""
        may_have_copied = self._rules.roles[card].copies and not self.complete
        holds = 1 if card == self.story.role else 0.1 * may_have_copied
        return self._likelihood(self._habits.lies.get(card, 0), holds)

    def _holds(self, card: str, actions: tuple[Action, ...]) -> bool:
        if self.complete:
            return card == self.story.role and self.story == true_story(self.player, card, actions)
        return is_true(self.story, self.player, card, actions)

    def _likelihood(self, lies: float, holds: float) -> float:
        honest = holds + self._bluffs * self._as_a_lie
        return (1 - lies) * honest + lies * (CONFESSES * holds + self._as_a_lie)


def _chance_as_a_lie(rules: Ruleset, story: Story, deck: Deck, habits: Habits) -> float:
    """Places that the teller chose are left out: they are as likely in a lie as in the truth."""
    covers = [card for card in deck if rules.roles[card].innocent]
    role = covers.count(story.role) / len(covers) if story.role in covers else FALSELY_CONFESSES
    faces = prod(min(1, LUCK * max(1, deck.count(face)) / len(deck)) for face in story.faces)
    met = len(story.places) if story.role in habits.meeting else 0
    return role * faces * (LUCK / len(deck)) ** min(met, 2)

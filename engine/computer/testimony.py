"""How likely a player is to say what they said, given the night that they had."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from engine.computer.discretion import is_damning
from engine.computer.habits import Habits
from engine.computer.hearing import Account
from engine.computer.levels import MISTAKES
from engine.computer.notes import knowledge_tonight
from engine.computer.tonight import is_guilty, tonight_of
from engine.game.belief import Knowledge
from engine.game.claims import FACTS, OWN, Detail, Story, is_true
from engine.night.actions import NightAction
from engine.stories.telling import Lineup

# Each is relative to the chance that a player with nothing to hide tells the truth.
PERSON_BLUFFS = 0.03
COMPUTER_BLUFFS = 0.003
"""An honest computer's only bluff is a false swap, which it corrects before the vote."""
NAMES_ANOTHER_ROLE = 0.1
"""Gives a role that they copied or took, in place of the one that they were dealt."""
CHANGES_ROLE = 0.3
KEEPS_SILENT = 0.25
MONSTER_KEEPS_SILENT = 0.4
"""Silence draws votes, and so suits a liar who may gain by dying better than it suits a monster."""
# How often a player with cause to lie owns to a role that is not the village's.
CONFESSES = 0.03
CONFESSES_AFTER_SWAP = 0.5
FALSELY_CONFESSES = 0.02
COURTS_DEATH = 0.15
"""How often a liar who is no monster falsely confesses, to be taken for one."""
KEEPS_STORY = 0.6
"""How often one who has only a mark or an artifact to hide tells the rest as it was."""
# How often one of the village lies because monsters would win by voting for their card.
WANTED_PERSON_HIDES = 0.4
WANTED_COMPUTER_HIDES = 0.9
# A liar's guess at a face is right more often than chance, and an echo needs no guess.
LUCK = 1.5
ECHO = 3.0


class Weight(NamedTuple):
    """The chance that a player gives their account as the truth, and as a lie."""

    truth: float
    lie: float
    hides: bool
    """The player has cause to lie, and has not come clean."""


class Testimony:
    def __init__(self, lineup: Lineup, account: Account, habits: Habits, is_person: bool) -> None:
        self._bluffs = PERSON_BLUFFS if is_person else COMPUTER_BLUFFS
        self._wanted_hides = WANTED_PERSON_HIDES if is_person else WANTED_COMPUTER_HIDES
        self.player, self.story = player, story = account.player, account.story
        self._account, self._lineup, self._habits = account, lineup, habits
        self._tonight = tonight_of(lineup)
        self.choices = _choices(player, story.turn) if story else []
        """The places that the player says they chose in their role's turn, in order."""
        if story and not story.details:
            self.choices = list(story.places)
        self.late_choices = _choices(player, story.after) if story else []
        """The same for what they did when the night's last omen called on them."""
        self._confession = bool(story and self._tonight.is_guilty(story.role))
        mark = story.own_mark if story else None
        self._admits_mark = bool(mark and is_damning(lineup.rules, mark.what))
        self._credit = MISTAKES[lineup.settings.level].credits_second if account.second else 1
        self._invented = _chance_as_a_lie(lineup, account, story) if story else 0.0
        self._weighed: dict[tuple[str, tuple[NightAction, ...]], Weight] = {}

    def weigh(self, card: str, actions: tuple[NightAction, ...]) -> Weight:
        """For a player who was dealt this card and did these actions."""
        weight = self._weighed.get((card, actions))
        if weight is None:
            known = knowledge_tonight(self._lineup, self.player, card, actions)
            cause = is_guilty(known.role)
            holds = 0.0
            if (
                (story := self.story)
                and self._may_hold(story, known)
                and is_true(story, self.player, card, actions, self._lineup.rules)
            ):
                holds = 1.0 if card == story.role else NAMES_ANOTHER_ROLE
            if cause and not is_guilty(known.card) and not self._admits_mark:
                weight = Weight(*self._chances(card, 1 - KEEPS_STORY, holds), hides=True)
            elif cause:
                weight = Weight(*self._chances(card, 1, holds), hides=holds < 1)
            elif known.role and known.role.id in self._tonight.wanted:
                weight = Weight(*self._chances(card, self._wanted_hides, holds), hides=False)
            else:
                weight = Weight(*self._chances(card, 0, holds), hides=False)
            self._weighed[card, actions] = weight
        return weight

    def _may_hold(self, story: Story, known: Knowledge) -> bool:
        """A quick test, which most false stories fail."""
        return self._confession or (self.player, story.role) in known.learned

    def rough_likelihood(self, card: str) -> float:
        """For a player who was dealt this card, before the night is played."""
        role, holds = self._tonight.roles[card], 0.0
        if self.story and card == self.story.role:
            holds = 1.0
        elif role.copies or role.moves_players_cards:
            holds = NAMES_ANOTHER_ROLE / 4
        if card in self._tonight.wanted:
            return sum(self._chances(card, self._wanted_hides, holds))
        return sum(self._chances(card, self._habits.lies.get(card, 0), holds))

    def _chances(self, card: str, cause: float, holds: float) -> tuple[float, float]:
        """`cause` is the chance of having cause to lie, and `holds` how well the story fits."""
        account, role = self._account, self._tonight.roles[card]
        if self.story is None:
            liar = MONSTER_KEEPS_SILENT if role.monster else 1
            return 0, cause * liar + (1 - cause) * KEEPS_SILENT
        honest = (1 - cause) * self._credit * (CHANGES_ROLE if account.changed else 1)
        confesses = CONFESSES_AFTER_SWAP if account.after_swap else CONFESSES
        invented = self._invented
        if self._confession:
            invented *= COURTS_DEATH if is_guilty(role) and not role.monster else FALSELY_CONFESSES
        return holds * (honest + cause * confesses), invented * (cause + (1 - cause) * self._bluffs)


def _choices(player: str, details: Sequence[Detail]) -> list[str]:
    places = [at for detail in details if detail.kind != "meet" for at in detail.at]
    return [player if at == OWN else at for at in places]


def _chance_as_a_lie(lineup: Lineup, account: Account, story: Story) -> float:
    """The chance that a liar would make up this very story.

    Places that the teller chose are left out: they are as likely in a lie as in the truth.
    """
    deck, tonight = lineup.deck, tonight_of(lineup)
    covers = [card for card in deck if not tonight.is_guilty(card)]
    role = covers.count(story.role) / len(covers) if story.role in covers else 1
    faces = prod(min(1, LUCK * max(1, deck.count(face)) / len(deck)) for face in story.faces)
    met = sum(len(detail.at) for detail in story.details if detail.kind == "meet")
    facts = prod(1 / len(FACTS[detail.what]) for detail in story.details if detail.kind == "learn")
    return role * facts * min(1, faces * ECHO**account.echoes) * (LUCK / len(deck)) ** min(met, 2)

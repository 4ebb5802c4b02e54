"""A computer's answers to the questions that the board and the deck settle."""

from collections import Counter

from bot.screens.claims import story_text
from bot.screens.omens import omens_of, pressing_first
from bot.screens.reasons import Facts
from bot.screens.roster import Roster, role_name
from engine.computer.board import movers_of, witnesses_of
from engine.computer.hearing import hearing_of, news_in, stories_in
from engine.computer.reasons import Reasons
from engine.game.statements import Query
from engine.game.view import View
from engine.places import CENTER, Player

_MOST_OMENS = 3
_MOST_WITNESSES = 2


class BoardAnswers:
    def __init__(self, roster: Roster, view: View, speaker: Player, facts: Facts) -> None:
        """`view` is of the moment at which the speaker answers."""
        self._roster, self._say, self._view, self._facts = roster, roster.say, view, facts
        self._speaker, self._reasons = speaker, Reasons(view, speaker)
        self._hearing = hearing_of(view)
        self._stories = stories_in(self._hearing)

    def to(self, asked: Query) -> list[str]:
        """For a question of a kind in `ON_THE_BOARD`."""
        player = asked.player
        match asked.kind:
            case "where":
                return self._whereabouts(player)
            case "proof":
                return self._sightings(player) or [self._unseen(player)]
            case "fits" | "recap" if player and player not in self._stories:
                return [self._facts.about(player, "silent")]
            case "fits":
                return self._fit_of(player) if player else self._any_clash()
            case "recap":
                return [self._story_of(player)] if player else self._claims()
            case "silent":
                return self._silent() or [self._say("Everybody has claimed a card.")]
            case "center":
                return self._center()
            case "deck":
                return [self._deck()]
            case "seats" if player:
                return [self._neighbors(player)]
            case "seats":
                seated = self._say.listing(map(self._roster.name, self._view.players))
                return [self._say("We sit in a circle, in this order: {players}.", players=seated)]
        omens = pressing_first(omens_of(self._roster, self._view))[:_MOST_OMENS]
        return [omen.line.text for omen in omens] or [self._say("There were no omens tonight.")]

    def room_in_center(self) -> list[str]:
        """What speaks for a table with no monster, if the stories do."""
        is_calm = not any(map(self._reasons.doubt, self._stories.keys() - {self._speaker}))
        return [*self._any_clash(), self._unclaimed()] if is_calm else []

    def _neighbors(self, player: Player) -> str:
        seats, name = self._view.players, self._roster.name
        at = seats.index(player)
        first, second = name(seats[at - 1]), name(seats[(at + 1) % len(seats)])
        return self._facts.about(player, "sits", first=first, second=second)

    def _whereabouts(self, owner: Player) -> list[str]:
        for place in (*self._view.players, *CENTER):
            source, movers = self._reasons.origin(place)
            if source == owner and movers:
                has_it = "" if place in CENTER else self._facts.about(place, "has_it")
                return [*map(self._facts.moves, movers), has_it]
        # A story may move a card without saying where to.
        moves = map(self._facts.moves, movers_of(self._stories, owner, self._view.announcements))
        return [*moves] or [self._say("Nobody has claimed to have moved that card.")]

    def _sightings(self, player: Player) -> list[str]:
        tellers = sorted(witnesses_of(self._stories, player), key=lambda p: p != self._speaker)
        return [
            s for each in tellers[:_MOST_WITNESSES] for s in self._facts.testimony(each, player)
        ]

    def _unseen(self, player: Player) -> str:
        story = self._stories.get(player)
        if story and self._view.rules.roles[story.role].innocent:
            return self._facts.about(player, "unconfirmed", story.role)
        return self._say("Nobody claims to have seen that card.")

    def _fit_of(self, player: Player) -> list[str]:
        if doubt := self._reasons.doubt(player):
            return [self._facts.reason(player, doubt)]
        return [self._facts.about(player, "undisputed"), *self._sightings(player)]

    def _any_clash(self) -> list[str]:
        told_at = news_in(self._view.statements)
        for player in sorted(self._stories, key=told_at.__getitem__, reverse=True):
            if player != self._speaker and self._reasons.doubt(player):
                return self._fit_of(player)
        return [self._say("So far, the stories all fit together.")]

    def _story_of(self, player: Player) -> str:
        story = self._stories[player]
        if player == self._speaker:
            return self._facts.own_story(story, past=True)
        claim = story_text(self._roster, self._hearing.lineup, player, story)
        return self._facts.about(player, "says", claim=claim)

    def _claims(self) -> list[str]:
        claims = [self._facts.about(p, "claims", story.role) for p, story in self._stories.items()]
        return claims + self._silent()

    def _silent(self) -> list[str]:
        silent = (player for player in self._view.players if player not in self._stories)
        return [self._facts.about(player, "silent") for player in silent]

    def _center(self) -> list[str]:
        said: list[str] = []
        for teller, story in self._stories.items():
            seen = [d for d in story.details if d.face and d.at[0] in CENTER]
            said += self._facts.told(teller, seen) if seen else ()
        return [*said, self._unclaimed()]

    def _unclaimed(self) -> str:
        left = Counter(self._view.deck) - Counter(story.role for story in self._stories.values())
        # Translators: {cards} is a list of roles.
        return self._say("Still unclaimed: {cards}.", cards=self._listed(left))

    def _deck(self) -> str:
        cards = self._listed(Counter(self._view.deck))
        # Translators: {cards} lists the roles, in the order in which they wake.
        return self._say("Our cards, in the order of the night: {cards}.", cards=cards)

    def _listed(self, cards: Counter[str]) -> str:
        names = {role_name(self._say, card): count for card, count in cards.items()}
        return self._say.listing(n if count == 1 else f"{n} ×{count}" for n, count in names.items())

"""A game with a given deal, played through the engine as a test writes it down."""

from bot.locales import words
from bot.screens.roster import Roster
from engine.game import commands as cmd
from engine.game.decide.night import begin_round
from engine.game.evolve import evolve
from engine.game.phase import Phase
from engine.game.view import view
from engine.rulesets import NEWEST
from tests.games import Table


class Scripted(Table):
    """`Scripted(Ana="robber", ...).night(Ana="Ben").votes(Ben="Ana")`, in the order of seats."""

    def __init__(self, center="villager villager werewolf", settings=None, **cards):
        center = center.split()
        deck = (*cards.values(), *center[:3])
        super().__init__(list(cards), deck, **(settings or {}))
        self.alias = {name: f"p{number}" for number, name in enumerate(cards, 1)}
        seats, lobby, (dealt, _) = tuple(self.alias.values()), self.state, self.deal()
        places = seats + NEWEST.center_places(deck)
        rigged = dict(zip(places, (*cards.values(), *center), strict=True))
        state = evolve(lobby, dealt.model_copy(update={"cards": rigged, "seats": seats}))
        self.game = self.game._replace(state=evolve(state, begin_round(state, self.now)))
        self.roster = Roster(words("en"), self.game.record)

    def view_of(self, name):
        return view(self.state, self.alias[name])

    def places(self, text):
        return tuple(self.alias.get(word, word) for word in text.split())

    def night(self, **answers):
        """A player's answers are parted by commas. They take every look that is offered."""
        left = {name: text.split(",") for name, text in answers.items()}
        while self.state.phase is Phase.NIGHT:
            for name, texts in left.items():
                while texts and (mine := self.view_of(name)).secrets.question:
                    if mine.secrets.choice is not None:
                        break
                    me = {"player": self.alias[name], "round": mine.round}
                    self.send(cmd.Act, places=self.places(texts.pop(0)), **me)
                    self.send(cmd.Look, **me)
            self.run_out_the_clock()
        return self

    def claims(self, **roles):
        for name, role in roles.items():
            self.send(cmd.Claim, player=self.alias[name], story={"role": role})
        return self

    def votes(self, **targets):
        self.night()
        self.run_out_the_clock()
        for name, target in targets.items():
            self.send(cmd.Vote, player=self.alias[name], target=self.alias[target])
        self.run_out_the_clock()
        return self

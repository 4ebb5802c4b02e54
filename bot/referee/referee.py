"""The one way from an action to a game's log."""

from collections.abc import Callable, Hashable
from typing import Any

from cachetools import TTLCache

from bot.referee import lobby, night, stories
from bot.referee.attempt import Attempt, Declined
from bot.runtime.loop_time import loop_time
from bot.screens.answers import UNKNOWN_BUTTON, Answer, are_you_sure
from bot.screens.suggestions import confirm_confession
from bot.table import actions as act
from bot.table.actions import Action
from bot.table.offers import DECKS
from engine.computer.suggestions import confesses
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.statements import Query
from engine.places import Player
from engine.rulesets import NEWEST
from eventstore.service.handle import GameHandle
from eventstore.service.thinking import Executor

_TIME_TO_CONFIRM_SECONDS = 30
_REMEMBERED = 10_000
_Final = cmd.Stop | cmd.StartVote | cmd.HandOver | cmd.MakeHost


class Referee:
    def __init__(self, executor: Executor) -> None:
        """`executor` makes up stories, away from the event loop."""
        self._executor = executor
        self._asked: TTLCache[Hashable, None] = TTLCache(
            _REMEMBERED, _TIME_TO_CONFIRM_SECONDS, timer=loop_time
        )
        self.listeners: list[Callable[[GameHandle, Player], None]] = []
        """Told of a player's own actions, secret ones too, so that their own screens can follow.

        What a listener then shows must be for that player alone.
        """

    async def take(self, attempt: Attempt, action: Action) -> Answer:
        """It returns once all that the action changes is stored."""
        try:
            return await self._carry_out(attempt, action)
        except Declined as declined:
            return declined.answer
        finally:
            for listener in self.listeners:
                listener(attempt.game, attempt.me)

    async def _carry_out(self, attempt: Attempt, action: Action) -> Answer:
        game = attempt.game
        match action:
            case act.Pick(round=number, place=place):
                attempt.require_known([place], game.places)
                return await night.choose(attempt, cmd.Pick, round=number, place=place)
            case act.Choose(round=number, places=places):
                attempt.require_known(places, game.places)
                return await night.choose(attempt, cmd.Act, round=number, places=places)
            case act.ShowCard():
                return await night.show_card(attempt)
            case act.Vote(target=target):
                attempt.require_known([target], game.places)
                return await attempt.send(cmd.Vote, target=target)

            case act.Truth():
                return stories.truth(attempt)
            case act.Bluff():
                return await stories.bluff(attempt, self._executor)
            case act.SayIt():
                story = stories.story_shown(attempt)
                self._ask_before_confessing(attempt, story)
                return await stories.claim(attempt, story)
            case act.Tell(packed_picks=packed):
                return await stories.take_step(attempt, packed, self._ask_before_confessing)
            case act.Claim(story=story, overheard=overheard):
                return await stories.claim(attempt, story, overheard=overheard)
            case act.AcceptReading(teller=teller, packed_story=packed):
                return await stories.claim_offered(attempt, teller, packed)
            case act.Withdraw():
                return await stories.withdraw(attempt)
            case act.Say(kind=kind, target=None) if (
                kind != "deny" and not attempt.view.rules.converses
            ):
                # In a game under older rules, such a button only opened a list of the players.
                raise Declined(attempt.roster.say(UNKNOWN_BUTTON))
            case act.Say(kind=kind, target=about):
                return await stories.speak(attempt, act.Speak(kind, about))
            case act.AskQuestion(kind=asked, target=whom, about=subject):
                question = Query(kind=asked, player=subject)
                return await stories.speak(
                    attempt, act.Speak("ask", whom or None, question=question)
                )
            case act.Speak():
                return await stories.speak(attempt, action)
            case act.Ready():
                return await attempt.send(cmd.Ready)
            case act.AddTime():
                return await attempt.send(cmd.Extend)
            case act.Stay():
                return await attempt.send(cmd.Stay)

            case act.Join() | act.Queue():
                return await lobby.join(attempt)
            case act.Leave():
                return await lobby.leave(attempt)
            case act.Unseat(player=player):
                return await lobby.unseat(attempt, player)
            case act.AddComputer():
                return await lobby.add_computers(attempt, 1)
            case act.FillWithComputers():
                return await lobby.fill_with_computers(attempt)
            case act.RemoveComputer():
                return await lobby.remove_computer(attempt)
            case act.AddCards(cards=cards):
                attempt.require_known(cards, NEWEST.roles)
                return await lobby.change(attempt, cmd.ChangeDeck, add=cards)
            case act.RemoveCards(cards=cards):
                attempt.require_known(cards, NEWEST.roles)
                return await lobby.change(attempt, cmd.ChangeDeck, remove=cards)
            case act.UseDeck(name=name):
                attempt.require_known([name], DECKS)
                plan = attempt.service.lobbies.named_plan(name)
                return await lobby.change(attempt, cmd.UsePlan, plan=plan)
            case act.FitDeck():
                return await lobby.change(attempt, cmd.FitDeck)
            case act.ChangePace(pace=pace):
                return await lobby.change_pace(attempt, pace)
            case act.Deal():
                return await lobby.deal(attempt)

            case act.Lock(locked=locked):
                return await attempt.send(cmd.Lock, locked=locked, admin=await attempt.as_admin())
            case act.MakeHost(player=host):
                attempt.require_known([host], game.record.members)
                admin = await attempt.as_admin()
                self._make_sure(attempt, cmd.MakeHost, target=host, admin=admin)
                return await attempt.send(cmd.MakeHost, target=host, admin=admin)
            case act.HandOver(player=absent):
                return await self._hand_over(attempt, absent or attempt.me)
            case act.StartVote():
                admin = await attempt.as_admin()
                self._make_sure(attempt, cmd.StartVote, admin=admin)
                return await attempt.send(cmd.StartVote, admin=admin)
            case act.Stop():
                return await self._stop(attempt)
        raise NotImplementedError(action.verb)

    async def _hand_over(self, attempt: Attempt, player: Player) -> Answer:
        if player == attempt.me:
            self._make_sure(attempt, cmd.HandOver, target=player)
            return await attempt.send(cmd.HandOver, target=player)
        attempt.require_known([player], attempt.game.players)
        return await attempt.send(cmd.HandOver, target=player, admin=await attempt.as_admin())

    async def _stop(self, attempt: Attempt) -> Answer:
        actor, admin = attempt.actor, await attempt.as_admin()
        self._make_sure(attempt, cmd.Stop, admin=admin)
        if actor.user is None:
            return await attempt.send(cmd.Stop, admin=admin)
        lobbies, stopper = attempt.service.lobbies, actor.newcomer(attempt.roster.say)
        return attempt.answer(await lobbies.stop(attempt.game.id, stopper, admin=admin))

    def _make_sure(self, attempt: Attempt, kind: type[_Final], **fields: Any) -> None:
        """Asks before what cannot be undone, unless it is going to be refused."""
        command = kind(at=attempt.service.clock.now(), player=attempt.me, **fields)
        if not attempt.game.refusal_of(command):
            about = (kind, fields.get("target"))
            self._ask_first(attempt, about, are_you_sure(attempt.roster.say, kind))

    def _ask_before_confessing(self, attempt: Attempt, story: Story) -> None:
        view = attempt.view
        standing = view.claims.get(attempt.me)
        if confesses(view, story) and not (standing and confesses(view, standing)):
            self._ask_first(attempt, story, confirm_confession(attempt.roster.say))

    def _ask_first(self, attempt: Attempt, about: Hashable, question: str) -> None:
        """Declines an action with a question. Taking the same action again confirms it."""
        key = (attempt.game.id, attempt.actor.user, about)
        if not attempt.actor.typed and key not in self._asked:
            self._asked[key] = None
            raise Declined(Answer(question, refused=True, asks=True))
        self._asked.pop(key, None)

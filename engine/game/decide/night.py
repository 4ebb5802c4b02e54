"""The night in rounds: everyone chooses at once, and the choices are resolved in wake order."""

from collections.abc import Mapping

from engine.chance import Chance
from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.evolve import evolve
from engine.game.limits import LAST_CALL
from engine.game.state import State
from engine.night.actions import How, answers_of
from engine.night.night import Night
from engine.night.questions import Ask, Option, fits, one
from engine.night.steps import DAWN, Moment
from engine.places import Places, Player
from engine.refusals import Refusal, Why


class _Rerun:
    """The night from its start: earlier rounds' answers as recorded, then this round's."""

    def __init__(self, state: State, until: Moment, choices: Mapping[Player, Places]) -> None:
        self._seed = state.lobby.seed
        self._choices = choices
        self._recorded = {player: answers_of(player, state.actions) for player in state.players}
        self.asked: dict[Player, tuple[Ask, int]] = {}
        """This round's questions, each with how many actions came before it."""
        self.night = state.rules.play_night(
            state.players, state.dealt, state.lobby.settings, self._answer, until
        )

    def _answer(self, night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        if self._recorded[player]:
            return self._recorded[player].pop(0)
        chance = Chance(self._seed, f"night:{player}:{ask.prompt}")
        places = None
        if not ask.by_chance:
            self.asked[player] = ask, len(night.actions)
            places = self._choices.get(player)
        how: How = "chose" if places else "passed"
        if places is None and ask.optional:
            places, how = (), "timed_out"
        elif places is None:
            size, among = chance.choice(ask.options)
            places, how = chance.shuffled(among)[:size], "drawn"
        if places and ask.draws:
            places = (*places, chance.choice(ask.draws))
        return places, how


def begin_round(state: State, at: int) -> ev.RoundBegan:
    # A round is cut so that its questions do not depend on its answers: a run with none finds them.
    this_round = state.rounds[state.current_round.round]
    trial = _Rerun(state, this_round.until, {})
    actions = trial.night.actions
    return ev.RoundBegan(
        at=at,
        round=state.current_round.round + 1,
        length=this_round.length,
        questions={
            player: ev.Question(prompt=ask.prompt, options=ask.options, optional=ask.optional)
            for player, (ask, _) in trial.asked.items()
        },
        told=tuple(
            action
            for index, action in enumerate(actions)
            if index >= len(state.actions)
            and index in trial.night.fixed_by_deal
            and (action.by not in trial.asked or index < trial.asked[action.by][1])
        ),
    )


def end_round(state: State, at: int) -> ev.Events:
    current_round, settings = state.current_round, state.lobby.settings
    last = current_round.round == len(state.rounds)
    until = DAWN if last else state.rounds[current_round.round - 1].until
    ended = ev.RoundEnded(
        actions=tuple(
            _Rerun(state, until, current_round.choices).night.actions[len(state.actions) :]
        ),
        suspects={
            player: places[0]
            for player, places in current_round.choices.items()
            if places and player not in current_round.questions
        },
    )
    if last:
        return ended, ev.DayBegan(at=at, length=settings.paced(settings.day_seconds))
    return ended, begin_round(evolve(state, ended), at)


def whole_night(state: State) -> Night:
    return _Rerun(state, DAWN, {}).night


def pick(state: State, command: cmd.Pick) -> ev.Events | Refusal:
    if command.round != state.current_round.round:
        return Refusal(why=Why.TOO_LATE)
    player, place = command.player, command.place
    options = _options(state, player)
    first = state.current_round.drafts.get(player)
    if place == first:
        return (ev.Drafted(player=player),)
    if first and fits(options, (first, place)):
        return _choose(state, command, (first, place))
    if fits(options, (place,)):
        return _choose(state, command, (place,))
    if any(place in option.among for option in options):
        return (ev.Drafted(player=player, place=place),)
    return Refusal(why=Why.ILLEGAL_CHOICE)


def act(state: State, command: cmd.Act) -> ev.Events | Refusal:
    if command.round != state.current_round.round:
        return Refusal(why=Why.TOO_LATE)
    question = state.current_round.questions.get(command.player)
    if not command.places and question and not question.optional:
        return Refusal(why=Why.MAY_NOT_PASS)
    if command.places and not fits(_options(state, command.player), command.places):
        return Refusal(why=Why.ILLEGAL_CHOICE)
    return _choose(state, command, command.places)


def _options(state: State, player: Player) -> tuple[Option, ...]:
    if question := state.current_round.questions.get(player):
        return question.options
    return one(tuple(suspect for suspect in state.players if suspect != player))


def _choose(state: State, command: cmd.ByPlayer, places: Places) -> ev.Events:
    chose = ev.Chose(player=command.player, places=places)
    if state.lobby.settings.early_dawn:
        return chose, *last_call(state, command, state.current_round.choices)
    return (chose,)


def last_call(state: State, command: cmd.ByPlayer, done: Mapping[Player, object]) -> ev.Events:
    """Cut the clock short if this player was the only one that the table was waiting for."""
    ends_at = command.at + LAST_CALL
    waiting = [player for player in state.players if player not in done]
    if waiting == [command.player] and ends_at < (state.clock.ends_at or ends_at + 1):
        return (ev.ClockSet(at=command.at, ends_at=ends_at),)
    return ()

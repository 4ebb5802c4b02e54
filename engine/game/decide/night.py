"""The night in rounds: everyone chooses at once, and the choices are resolved in wake order."""

from collections.abc import Container

from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.decide.rerun import Rerun
from engine.game.evolve import evolve, evolve_all
from engine.game.limits import LAST_CALL
from engine.game.state import State
from engine.night.actions import Looked, Met, SawMark, Shielded, only
from engine.night.facts import Fact
from engine.night.night import Night
from engine.night.questions import Option, fits, objection, one
from engine.night.steps import DAWN
from engine.places import Places, Player
from engine.refusals import Refusal, Why


def begin_round(state: State, at: int) -> ev.RoundBegan:
    # A round is cut so that nobody's questions depend on another's answers in it.
    this_round = state.rounds[state.current_round.round]
    trial = Rerun(state, this_round.until, {})
    return ev.RoundBegan(
        at=at,
        round=state.current_round.round + 1,
        length=this_round.length,
        questions={p: question for p in trial.unanswered if (question := trial.question(p))},
        told=trial.told(state.players),
    )


def end_round(state: State, at: int) -> ev.Events:
    current_round, settings = state.current_round, state.lobby.settings
    last = current_round.round == len(state.rounds)
    until = DAWN if last else state.rounds[current_round.round - 1].until
    answers = dict(current_round.earlier)
    for player, places in current_round.choices.items():
        lapsed = player in current_round.looks and current_round.questions[player].binds
        answers[player] = (*answers.get(player, ()), () if lapsed else places)
    ended = ev.RoundEnded(
        actions=tuple(Rerun(state, until, answers).night.actions[len(state.actions) :]),
        suspects={
            player: places[0]
            for player, places in current_round.choices.items()
            if places and player not in current_round.questions
        },
    )
    if last:
        return ended, ev.DayBegan(at=at, length=settings.day_length)
    return ended, begin_round(evolve(state, ended), at)


def whole_night(state: State) -> Night:
    return Rerun(state, DAWN, {}).night


def pick(state: State, command: cmd.Pick) -> ev.Events | Refusal:
    if refusal := _closed(state, command):
        return refusal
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
    return _illegal(state, player, (place,))


def act(state: State, command: cmd.Act) -> ev.Events | Refusal:
    if refusal := _closed(state, command):
        return refusal
    question = state.current_round.questions.get(command.player)
    if not command.places and question and not question.optional:
        return Refusal(why=Why.MAY_NOT_PASS)
    if command.places and not fits(_options(state, command.player), command.places):
        return _illegal(state, command.player, command.places)
    return _choose(state, command, command.places)


def look(state: State, command: cmd.Look) -> ev.Events | Refusal:
    if refusal := _closed(state, command):
        return refusal
    player, current_round = command.player, state.current_round
    if player not in current_round.looks or current_round.drafts.get(player):
        return Refusal(why=Why.NOTHING_TO_SEE)
    return _toward_dawn(state, command, _outcome(state, player, current_round.choices[player]))


def _closed(state: State, command: cmd.Pick | cmd.Act | cmd.Look) -> Refusal | None:
    if command.round != state.current_round.round:
        return Refusal(why=Why.TOO_LATE)
    if command.player in state.current_round.final:
        return Refusal(why=Why.CHOICE_IS_FINAL)
    return None


def _illegal(state: State, player: Player, places: Places) -> Refusal:
    if not state.rules.gives_reasons:
        return Refusal(why=Why.ILLEGAL_CHOICE)
    question = state.current_round.questions.get(player)
    shielded = [shield.place for shield in only(Shielded, state.actions)]
    bars = question.bars if question else ()
    options = _options(state, player)
    reason, place = objection(options, bars, places, player, state.players, shielded)
    return Refusal(why=Why.ILLEGAL_CHOICE, reason=reason, place=place)


def _options(state: State, player: Player) -> tuple[Option, ...]:
    if question := state.current_round.questions.get(player):
        return question.options
    return one(tuple(suspect for suspect in state.players if suspect != player))


def _choose(state: State, command: cmd.ByPlayer, places: Places) -> ev.Events:
    player = command.player
    chose = ev.Chose(player=player, places=places)
    question = state.current_round.questions.get(player)
    if not question or not state.rules.looks_at_once:
        return _toward_dawn(state, command, chose)
    outcome = _outcome(state, player, places)
    if outcome.question and not places:
        # A pass has no look to ask for, so it leads straight on.
        return _toward_dawn(state, command, chose, outcome)
    if outcome.question or any(isinstance(told, Looked | Met | SawMark) for told in outcome.told):
        more = bool(outcome.question) or (bool(places) and _may_go_on(state, question))
        chose = ev.Chose(player=player, places=places, look=True, more=more)
    return _toward_dawn(state, command, chose)


def _outcome(state: State, player: Player, places: Places) -> ev.Committed:
    """What a player would be told and asked if this choice became final now."""
    current_round = state.current_round
    answers = {player: (*current_round.earlier.get(player, ()), places)}
    trial = Rerun(state, state.rounds[current_round.round - 1].until, answers)
    known = sum(action.by == player for action in current_round.told)
    told = trial.told((player,))[known:]
    return ev.Committed(player=player, told=told, question=trial.question(player))


def _may_go_on(state: State, question: ev.Question) -> bool:
    """Whether what a look shows decides if another question follows. The clock must not tell."""
    step = next(step for step in state.rules.steps if question.prompt in step.asks)
    return question.prompt != step.asks[-1] or Fact.ROLES in step.changes


def _toward_dawn(state: State, command: cmd.ByPlayer, *events: ev.Event) -> ev.Events:
    """The events, and an early dawn if they finish the last player's turn."""
    alone = state.rules.hurries_for_one and len(state.players) - len(state.lobby.computers) == 1
    early = alone or state.lobby.settings.early_dawn
    if early and command.player in _done(evolve_all(state, events)):
        return *events, *cut_short(state, command, _done(state))
    return events


def _done(state: State) -> set[Player]:
    return state.current_round.choices.keys() - state.current_round.unfinished


def cut_short(state: State, command: cmd.ByPlayer, done: Container[Player]) -> ev.Events:
    """Cut the clock short if this player was the only one that the table was waiting for."""
    ends_at = command.at + LAST_CALL
    waiting = [player for player in state.players if player not in done]
    if waiting == [command.player] and ends_at < (state.clock.ends_at or ends_at + 1):
        return (ev.ClockSet(at=command.at, ends_at=ends_at),)
    return ()

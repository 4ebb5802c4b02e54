"""Seats, the deck and the deal."""

from engine.chance import Chance, commitment
from engine.decks.limits import changed, fault_of
from engine.decks.plan import DeckPlan, missing_cards
from engine.game import commands as cmd
from engine.game import events as ev
from engine.game.decide.night import begin_round
from engine.game.evolve import evolve
from engine.game.limits import ANYONE_DEALS_AFTER
from engine.game.state import State
from engine.places import MIN_PLAYERS
from engine.refusals import Refusal, Why
from engine.rulesets import ruleset
from engine.rulesets.ruleset import Ruleset


def open_game(command: cmd.Open) -> ev.Events | Refusal:
    rules = ruleset(command.rules)
    players = tuple(dict.fromkeys((command.player, *command.others)))[: rules.max_players]
    return _fault_of_plan(rules, command.plan) or (
        ev.Opened(
            at=command.at,
            player=command.player,
            rules=command.rules,
            seed=command.seed,
            commitment=commitment(command.seed),
            settings=command.settings,
            plan=command.plan,
            players=players,
            computers=tuple(player for player in players if player in command.computers),
        ),
    )


def join(state: State, command: cmd.Join) -> ev.Events | Refusal:
    if command.player in state.players:
        return Refusal(why=Why.ALREADY_SEATED)
    if len(state.players) == state.rules.max_players:
        return Refusal(why=Why.TABLE_FULL)
    return (ev.Joined(at=command.at, player=command.player),)


def add_computers(state: State, command: cmd.AddComputers) -> ev.Events | Refusal:
    players = state.players + command.computers
    if len(players) > state.rules.max_players or not command.computers:
        return Refusal(why=Why.TABLE_FULL)
    if len(set(players)) < len(players):
        return Refusal(why=Why.ALREADY_SEATED)
    return (ev.ComputersAdded(at=command.at, player=command.player, computers=command.computers),)


def leave(state: State, command: cmd.Leave) -> ev.Events | Refusal:
    player, target, lobby = command.player, command.target, state.lobby
    if target not in state.players:
        return Refusal(why=Why.NOT_SEATED if target == player else Why.NO_SUCH_PLAYER)
    dismisses_computer = target in lobby.computers and player in state.players
    if not (player in (target, lobby.host) or command.admin or dismisses_computer):
        return Refusal(why=Why.MAY_NOT_UNSEAT)
    people = [p for p in state.players if p != target and p not in lobby.computers]
    host = people[0] if people and target == lobby.host else lobby.host
    left = ev.Left(at=command.at, player=player, target=target, host=host)
    return (left,) if people else (left, ev.Stopped(at=command.at, cause="empty"))


def change_deck(state: State, command: cmd.ChangeDeck) -> ev.Events | Refusal:
    deck = changed(state.rules, state.deck, command.add, command.remove)
    if isinstance(deck, Refusal):
        return deck
    plan = DeckPlan(name="custom", decks=(deck,))
    return (ev.PlanSet(at=command.at, player=command.player, plan=plan),)


def use_plan(state: State, command: cmd.UsePlan) -> ev.Events | Refusal:
    return _fault_of_plan(state.rules, command.plan) or (
        ev.PlanSet(at=command.at, player=command.player, plan=command.plan),
    )


def configure(state: State, command: cmd.Configure) -> ev.Events | Refusal:
    if command.player not in state.players and not command.admin:
        return Refusal(why=Why.NOT_SEATED)
    return (ev.Configured(at=command.at, player=command.player, settings=command.settings),)


def deal(state: State, command: cmd.Deal) -> ev.Events | Refusal:
    rules, lobby, deck = state.rules, state.lobby, state.deck
    if len(state.players) < MIN_PLAYERS:
        return Refusal(why=Why.TOO_FEW_PLAYERS, count=MIN_PLAYERS - len(state.players))
    if command.player != lobby.host and command.at - state.active_at < ANYONE_DEALS_AFTER:
        return Refusal(why=Why.MAY_NOT_DEAL)
    if missing := missing_cards(deck, len(state.players)):
        why = Why.TOO_FEW_CARDS if missing > 0 else Why.TOO_MANY_CARDS
        return Refusal(why=why, count=abs(missing))
    # Both lists are sorted first, so neither the order of joining nor of editing plays a part.
    seats = Chance(lobby.seed, "seats").shuffled(sorted(state.players))
    cards = Chance(lobby.seed, "cards").shuffled(sorted(deck)) + rules.extra_center(deck)
    dealt = ev.Dealt(
        seats=seats,
        cards=dict(zip(seats + rules.center_places(deck), cards, strict=True)),
        labels={seat: command.labels[seat] for seat in seats if seat in command.labels},
        rounds=rules.plan_rounds(deck, lobby.settings),
        settings=lobby.settings,
    )
    return dealt, begin_round(evolve(state, dealt), command.at)


def _fault_of_plan(rules: Ruleset, plan: DeckPlan) -> Refusal | None:
    return next(filter(None, (fault_of(rules, deck) for deck in plan.decks)), None)

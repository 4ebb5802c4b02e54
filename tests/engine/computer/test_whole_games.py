"""Properties of computers in seeded games on decks drawn from every role."""

import pickle
from itertools import product
from random import Random

from engine.computer import next_command
from engine.computer.habits import habits_of
from engine.computer.opinion import opinion_of
from engine.decks.limits import fault_of
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.phase import Phase
from engine.game.view import view
from engine.rulesets import NEWEST
from engine.settings import Settings

BOX = [role.id for role in NEWEST.roles.values() for _ in range(role.in_box)]


def any_deal(random, first, players):
    """A legal deck, with the given card in the first seat."""
    while fault_of(NEWEST, deck := [first, *random.sample(BOX, players + 2)]):
        pass
    seats = [f"p{seat}" for seat in range(players)]
    return dict(zip(seats, deck, strict=False)), [*deck[players:], *NEWEST.extra_center(deck)]


def nonsense(random, state):
    places = state.players + NEWEST.center_places(state.deck)
    return Story(
        role=random.choice(state.deck),
        places=tuple(random.choices(places, k=random.choice((0, 0, 1, 2, 10)))),
        faces=tuple(random.choices(state.deck, k=random.choice((0, 0, 1, 2, 10)))),
    )


def test_computers_finish_games_with_every_role_among_silent_and_senseless_people(deal):
    for number, card in enumerate(NEWEST.roles):
        random = Random(card)
        players, center = any_deal(random, card, 3 + number % 8)
        people = random.sample(list(players)[1:], random.randrange(len(players)))
        settings = Settings(lone_wolf=number % 3 > 0, random_drunk=number % 2 > 0)
        table = deal(players, center, people=people, seed=card, settings=settings)
        computers = table.state.lobby.computers
        while not table.state.phase.ended:
            period = table.state.period
            for person in people:
                if table.state.phase is Phase.DAY and random.random() < 0.7:
                    table.send(cmd.Claim(at=0, player=person, story=nonsense(random, table.state)))
            for computer in computers:
                while table.state.period == period and (
                    command := next_command(view(table.state, computer), 0)
                ):
                    table.send(command)
            if table.state.period == period:
                table.run_out_the_clock()
        assert set(computers) <= dict(table.state.claims).keys()
        assert set(computers) == table.state.votes.keys() == table.state.motives.keys()
        for motive in table.state.motives.values():
            assert (motive.percent is not None) == (motive.kind == "likely_wolf")


def choices_of_first_seat(table, claims, random):
    """What it knew by day, and all that it sent, while the others chose and voted at random."""
    me, *others = table.state.players
    sent = []
    while not table.state.phase.ended:
        state = table.state
        for other in others:
            if state.phase is Phase.NIGHT and (
                question := state.current_round.questions.get(other)
            ):
                size, among = random.choice(question.options)
                places = tuple(random.sample(among, size))
                table.send(
                    cmd.Act(at=0, player=other, round=state.current_round.round, places=places)
                )
            elif state.phase is Phase.DAY:
                table.send(cmd.Claim(at=0, player=other, story=claims[other]))
            elif state.phase is Phase.VOTE:
                target = random.choice([p for p in state.players if p != other])
                table.send(cmd.Vote(at=0, player=other, target=target))
        # As in a fresh worker process, with nothing remembered from the other game.
        habits_of.cache_clear()
        opinion_of.cache_clear()
        mine = pickle.loads(pickle.dumps(view(table.state, me)))
        sent.append(next_command(mine, 0))
        table.send(sent[-1])
        table.run_out_the_clock()
    return mine.secrets.notes, sent


def test_a_computers_choices_do_not_change_with_what_it_may_not_know(deal):
    compared = set()
    for card, tries in product(NEWEST.roles, (1, 2, 3)):
        if card in compared:
            continue
        random = Random(card * tries)
        players, center = any_deal(random, card, 5)
        table = deal(players, center)
        claims = {player: nonsense(random, table.state) for player in players}
        notes, sent = choices_of_first_seat(table, claims, Random(0))
        for attempt in range(60):
            seat, spare = random.choice(list(players)[1:]), random.randrange(3)
            if players[seat] == center[spare]:
                continue
            other_center = [*center[:spare], players[seat], *center[spare + 1 :]]
            other = deal({**players, seat: center[spare]}, other_center)
            other_notes, other_sent = choices_of_first_seat(other, claims, Random(attempt % 2))
            if other_notes == notes:
                assert other_sent == sent
                compared.add(card)
                break
    assert compared == set(NEWEST.roles)

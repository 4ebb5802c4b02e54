"""Sets up a day with a given deal, and lets the computers talk."""

from engine.computer import next_command, pause_before
from engine.game import commands as cmd
from engine.game.claims import Story
from engine.game.view import view
from engine.rulesets import NEWEST


def by_day(deal, seed, center, night=None, people=(), **players):
    table = deal(players, center.split(), people=people, seed=seed)
    for player, places in (night or {}).items():
        table.send(cmd.Act(at=0, player=player, round=1, places=tuple(places.split())))
    table.run_out_the_clock()
    return table


def say(table, **claims):
    for player, words in claims.items():
        role, *details = words.split()
        places = tuple(word for word in details if word not in NEWEST.roles)
        faces = tuple(word for word in details if word in NEWEST.roles)
        table.send(
            cmd.Claim(at=0, player=player, story=Story(role=role, places=places, faces=faces))
        )


def move(table, player):
    return next_command(view(table.state, player), 0)


def vote(table, player):
    if table.state.period == "day":
        table.run_out_the_clock()
    return move(table, player)


def talk(table, *only):
    """The computers speak in the order of their pauses, until none has more to say."""
    before = len(table.state.statements)
    while table.state.period == "day":
        pauses = {p: pause_before(view(table.state, p)) for p in only or table.state.players}
        if not (waiting := [player for player, pause in pauses.items() if pause is not None]):
            break
        table.send(move(table, min(waiting, key=pauses.get)))
    return table.state.statements[before:]

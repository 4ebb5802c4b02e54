"""Answers at night: a computer's own, and those that it imagines for others."""

from collections.abc import Sequence
from random import Random

from engine.computer.notes import company_of
from engine.game.commands import Act, Command, Look
from engine.game.view import Secrets, View
from engine.night.actions import How
from engine.night.night import Night
from engine.night.play import Answerer
from engine.night.questions import Ask, Option, one
from engine.places import Places, Player


def night_command(view: View, secrets: Secrets, at: int) -> Command:
    if secrets.look_waiting:
        return Look(at=at, player=secrets.player, round=view.round)
    places = _night_choice(view, secrets, Random(f"{secrets.key}:{view.period}"))
    return Act(at=at, player=secrets.player, round=view.round, places=places)


def _night_choice(view: View, secrets: Secrets, random: Random) -> Places:
    """An answer or a suspect. It never passes, and spares itself and its company if it can."""
    others = tuple(player for player in view.players if player != secrets.player)
    options = secrets.question.options if secrets.question else one(others)
    if view.omens and _only_looks(view, secrets):
        # Where it may name a card or say no, it has nothing to lose by a look.
        words = set(view.extra_answers)
        options = tuple(option for option in options if words.isdisjoint(option.among)) or options
    met = company_of(secrets.notes) | {secrets.player}
    strangers = [Option(size, tuple(p for p in among if p not in met)) for size, among in options]
    return any_answer([o for o in strangers if len(o.among) >= o.size] or options, random)


def _only_looks(view: View, secrets: Secrets) -> bool:
    turns = view.rules.turns_of(view.deck, secrets.card, None, view.omens)
    return not any(step.changes for _, step in turns)


def any_answer(options: Sequence[Option], random: Random) -> Places:
    size, among = random.choice(options)
    return (random.choice(among),) if size == 1 else tuple(random.sample(among, size))


def answer_among(options: Sequence[Option], places: Sequence[str]) -> Places:
    """The first legal answer that can be made of these places, if there is one."""
    for size, among in options:
        fitting = [place for place in places if place in among]
        if len(fitting) >= size:
            return tuple(fitting[:size])
    return ()


def with_draw(ask: Ask, places: Places, random: Random) -> Places:
    return (*places, random.choice(ask.draws)) if places and ask.draws else places


def at_random(random: Random) -> Answerer:
    def answer(night: Night, player: Player, ask: Ask) -> tuple[Places, How]:
        return with_draw(ask, any_answer(ask.options, random), random), "chose"

    return answer

from engine.night.facts import Fact
from engine.night.marks import Mark
from engine.night.night import Night
from engine.night.questions import Ask, two
from engine.night.steps import Step, Turn
from engine.places import Player
from engine.role import Role
from engine.teams import VILLAGE
from engine.verdict.ballot import Ballot
from engine.verdict.stages import shoot

LOVE = Mark("love", unites=True)


def _match(night: Night, me: Player) -> Turn:
    for lover in (yield Ask("cupid", two(night.seats))):
        night.mark(me, lover, LOVE)


def _meet_the_lovers(night: Night, me: Player) -> None:
    if night.marks[me] is LOVE:
        others = tuple(lover for lover in night.holders(LOVE) if lover != me)
        night.meet(me, others, "lovers", fixed_by_deal=False)


def shoot_and_grieve(ballot: Ballot) -> Ballot:
    """A shot can kill a lover, and a lover who dies of it may shoot in turn."""
    ballot, lovers = shoot(ballot), ballot.night.holders(LOVE)
    mourned = next((player for player in ballot.dead if player in lovers), None)
    if mourned is None:
        return ballot
    died_with = {lover: mourned for lover in lovers if lover not in ballot.dead}
    return shoot(ballot._replace(dead=(*ballot.dead, *died_with), died_with=died_with))


LOVERS_MEET = Step(-2, _meet_the_lovers, shows=("lovers",), reads=Fact.MARKS, wakes_everyone=True)
CUPID = Role("cupid", VILLAGE, (Step(-40, _match, asks=("cupid",), changes=Fact.MARKS),))

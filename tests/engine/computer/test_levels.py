"""Below their best, computers make the mistakes that people make."""

from engine.game import commands as cmd
from engine.settings import Settings
from tests.engine.computer.days import say, vote

NAMES = ("Ana", "Ben", "Cy", "Di", "Eli")


def votes_at(deal, level, cards, center, night, claims):
    """How the last seat votes, as the role of its place, at several tables."""
    targets = []
    for number in range(12):
        names = {name: f"{name}{number}" for name in NAMES}
        players = dict(zip(names.values(), cards.split(), strict=True))
        people = list(players)[:-1]
        table = deal(players, center.split(), people=people, settings=Settings(level=level))
        for player, places in night.items():
            chosen = tuple(names[place] for place in places.split())
            table.send(cmd.Act(at=0, player=names[player], round=1, places=chosen))
        table.run_out_the_clock()
        for player, words in claims:
            say(table, **{names[player]: " ".join(names.get(w, w) for w in words.split())})
        targets.append(vote(table, names["Eli"]).target.rstrip("0123456789"))
    return targets


def test_an_easier_computer_more_often_forgets_that_the_wolfs_card_was_moved(deal):
    claims = [("Ana", "seer Cy werewolf"), ("Ben", "hunter"), ("Di", "troublemaker Ben Cy")]
    game = "seer hunter werewolf troublemaker prince", "werewolf villager villager"
    night = {"Ana": "Cy", "Di": "Ben Cy"}
    easy, normal, hard = (
        votes_at(deal, level, *game, night, [*claims, ("Cy", "villager")])
        for level in ("easy", "normal", "hard")
    )
    assert set(easy + normal) == {"Ben", "Cy"}
    assert easy.count("Cy") > normal.count("Cy") > hard.count("Cy") == 0


def test_an_easy_computer_believes_the_first_to_claim_a_card(deal):
    game = "hunter werewolf mason mason prince", "werewolf villager villager"
    masons = [("Cy", "mason Di"), ("Di", "mason Cy")]
    for first, second in (("Ana", "Ben"), ("Ben", "Ana")):
        claims = [*masons, (first, "hunter"), (second, "hunter")]
        assert set(votes_at(deal, "easy", *game, {}, claims)) == {second}

import pickle

import pytest

from engine import ScenarioError, judge
from engine.rulesets import NEWEST, RULESETS
from engine.settings import Settings
from eventstore.log.audit import audit
from tests.engine.rulesets.corpus import (
    GAMES_FOR_A_ROLE,
    corpus,
    decided_otherwise,
    mutants,
    relapses,
)

EVERY_RULESET = pytest.mark.parametrize("rules", RULESETS.values(), ids=repr)
CENTER = ["villager", "villager", "seer"]


@EVERY_RULESET
def test_every_frozen_game_is_still_decided_as_it_was(rules):
    for game in corpus(rules):
        assert audit(game.export).state.rules is rules


@EVERY_RULESET
def test_the_frozen_games_have_every_role(rules):
    for card in rules.roles:
        games = sum(card in game.dealt for game in corpus(rules))
        assert games >= GAMES_FOR_A_ROLE, f"{card}: run make corpus"


@EVERY_RULESET
def test_a_role_that_loses_any_ability_fails_a_frozen_game(rules):
    for card, mutant in mutants(rules):
        games = (game.export for game in corpus(rules) if card in game.deck)
        assert any(decided_otherwise(export, mutant) for export in games), f"{card}: make corpus"


def test_any_older_behavior_in_the_newest_ruleset_fails_a_frozen_game():
    for name, mutant in relapses(NEWEST):
        games = (game.export for game in corpus(NEWEST))
        assert any(decided_otherwise(export, mutant) for export in games), f"{name}: make corpus"


@pytest.mark.parametrize(("rules", "met"), [(1, []), (2, ["Ben"]), (None, ["Ben"])])
def test_the_squire_learns_of_the_dream_wolf_from_ruleset_2_on(rules, met):
    players = {"Ana": "squire", "Ben": "dream_wolf", "Cy": "villager"}
    assert judge({"rules": rules, "players": players, "center": CENTER})["met"]["Ana"] == met


def test_the_thing_may_pass_from_ruleset_2_on():
    game = {"players": {"Ana": "thing", "Ben": "werewolf", "Cy": "villager"}, "center": CENTER}
    assert judge(game | {"rules": 2}) == judge(game)
    with pytest.raises(ScenarioError, match="may not pass"):
        judge(game | {"rules": 1})


@pytest.mark.parametrize(
    ("version", "spared", "protections"), [(1, ("b",), {}), (2, (), {"a": "b"})]
)
def test_a_bodyguards_choice_is_no_vote_from_ruleset_2_on(version, spared, protections):
    rules, dealt = RULESETS[version], {"a": "bodyguard", "b": "villager", "c": "villager"}
    night = rules.play_night(tuple(dealt), dealt, Settings(), answer=None)
    verdict = rules.settle(night, {"a": "b", "c": "b"})
    assert (verdict.spared, verdict.protections, verdict.dead) == (spared, protections, ())


@pytest.mark.parametrize("rules", [0, NEWEST.version + 1, "two", 1.5, True])
def test_a_scenario_that_names_no_ruleset_of_ours_is_refused(rules):
    with pytest.raises(ScenarioError, match=r"^rules: "):
        judge({"rules": rules, "players": dict.fromkeys("ABC", "villager"), "center": CENTER})


@EVERY_RULESET
def test_a_ruleset_goes_to_a_worker_process_as_itself(rules):
    assert pickle.loads(pickle.dumps(rules)) is rules

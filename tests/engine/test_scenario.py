import json
from itertools import permutations, product
from pathlib import Path
from unicodedata import normalize

import pytest

from engine import ScenarioError, judge
from engine.scenario.reading import misspelled_keys

CASES = [
    json.loads(line)
    for file in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for line in file.read_text().splitlines()
]
GAME = {
    "players": {"Ana": "robber", "Ben": "werewolf", "Cy": "seer"},
    "center": ["villager", "werewolf", "troublemaker"],
}


def dealt(**cards):
    return {"players": GAME["players"] | cards}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_case(case):
    ruling = judge(case)
    assert {key: ruling[key] for key in case["expect"]} == case["expect"]


@pytest.mark.parametrize(("listed", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_a_name_or_role_is_known_in_either_unicode_form(listed, typed):
    jose, again = normalize(listed, "José"), normalize(typed, "José")
    players = {jose: "robber", "Ben": "werewolf", "Cy": normalize(typed, "Doppelgänger")}
    night = {again: [["Ben"]], "Cy": [[again]]}
    ruling = judge(
        GAME | {"players": players, "night": night, "votes": {"Ben": again, "Cy": again}}
    )
    assert (ruling["final"][jose], ruling["dead"]) == ("werewolf", [jose])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"night": {"Ana": [["Ana"]]}}, ["Ana", "robber cannot answer"]),
        ({"night": {"Cy": [["c1", "c1"]]}}, ["Cy", "cannot answer"]),
        ({"night": {"Cy": [["c1"]]}}, ["Cy", "cannot answer"]),
        ({"night": {"Cy": [["c1", "c4"]]}}, ["Cy", "cannot answer"]),
        ({"night": {"Ana": [["Ben"], ["Cy"]]}}, ["Ana", "left over"]),
        ({"night": {"Zed": []}}, ["unknown player", "Zed"]),
        (dealt(Ana="drunk"), ["Ana", "may not pass"]),
        (dealt(Ana="witch") | {"night": {"Ana": [["c1"]]}}, ["Ana", "may not pass"]),
        (dealt(Ana="werewolf") | {"night": {"Ben": [[]]}}, ["Ben", "left over"]),
        (dealt(Ana="curator") | {"night": {"Ana": [["Ben"]]}}, ["Ana", "claw"]),
        (dealt(Ana="curator") | {"night": {"Ana": [["Ben", "hat"]]}}, ["Ana", "hat"]),
        (dealt(Ana="sentinel") | {"night": {"Ana": [["Ben"]], "Cy": [["Ben"]]}}, ["Cy", "cannot"]),
        (dealt(Ana="sentinel") | {"night": {"Ana": [["Ben"]], "Cy": [["Ben"]]}}, ["is shielded"]),
        ({"night": {"Ana": [["c1"]]}}, ['"c1" is a center card, and a player is wanted']),
        (dealt(Ana="count") | {"night": {"Ana": [["Ben"], ["Ben"]]}}, ['"Ben" was bitten']),
        (dealt(Ana="cupid") | {"night": {"Ana": [["Ben"]]}}, ["Ana", "too few"]),
        ({"night": {"Cy": [["c1"]]}}, ["names too few places;"]),
        ({"night": {"Cy": [["Ana", "Ben"]]}}, ["names too many places;"]),
        ({"night": {"Cy": [["Ana", "c1"]]}}, ["names places that do not go together;"]),
        (
            dealt(Ana="count") | {"night": {"Ana": [["Ben"], ["Cy"]], "Cy": [["Ana"]]}},
            ["Cy", "kept asleep by a mark"],
        ),
        (dealt(Ana="vampire"), ["Ana", "may not pass"]),
        ({"votes": {}, "VOTES": {}}, ['"votes" is listed twice']),
        (dealt(Ana="alpha_wolf"), ["center needs 4"]),
        (dealt(Ana="vampire") | {"rules": 2}, ["Ana", "unknown role", "vampire"]),
        *(({"rules": odd}, ["rules", "integer"]) for odd in (True, 2.5, "N/A")),
        (dealt(C2="seer"), ["C2", "center card"]),
        ({"votes": {"Ana": "Ana"}}, ["Ana", "themselves"]),
        ({"votes": {"Ana": "Zed\nEvil"}}, ["Ana", "unknown player", "Zed\\nEvil"]),
        ({"center": ["seer"]}, ["center needs 3"]),
        ({"players": {"Ana": "seer"}}, ["3 to 14"]),
        ({"players": {"Ana": "seer"}, "rules": 2}, ["3 to 10"]),
        ({"night": {"Ana": ["Ben"]}}, ["night.Ana.0", "list"]),
        ({"options": {"lonewolf": False}}, ["options.lonewolf"]),
    ],
)
def test_a_scenario_that_breaks_a_rule_is_refused_in_one_line(change, words):
    with pytest.raises(ScenarioError) as refusal:
        judge(GAME | change)
    assert all(word in str(refusal.value) for word in words)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize("number", ["2", 2.0])
def test_a_rulesets_number_may_be_quoted_or_have_a_point(number):
    with pytest.raises(ScenarioError, match="3 to 10 players"):
        judge(GAME | {"players": {"Ana": "seer"}, "rules": number})


def test_case_and_spaces_make_no_difference():
    clean = GAME | {"night": {"Ana": [["Ben"]], "Cy": [["c1", "c3"]]}, "votes": {"Ben": "Ana"}}
    typed = clean | dealt(Ana=" ROBBER ") | {"votes": {"ben": "ana "}}
    assert judge(typed | {"night": {"ANA": [["ben"]], "Cy": [["C1", " c3"]]}}) == judge(clean)


def test_top_level_keys_are_read_in_any_letter_case():
    clean = GAME | {"night": {"Ana": [["Ben"]]}, "votes": {"Ben": "Ana", "Cy": "Ana"}}
    assert judge({key.title(): value for key, value in clean.items()}) == judge(clean)


def test_only_a_key_that_is_close_to_a_known_one_is_called_misspelled():
    ruling = judge(GAME | dealt(Ana="renfield"))
    scenario = GAME | ruling | dict.fromkeys(["id", "phase", "why", "Votes", "Vote", "centre"])
    assert misspelled_keys(scenario) == [("Vote", "votes"), ("centre", "center")]


def test_only_a_game_with_a_dusk_has_marks():
    assert judge(GAME | dealt(Ana="priest")).keys() - judge(GAME).keys() == {"marks", "marks_seen"}


def test_every_three_player_deal_and_vote_ends_as_the_table_of_winners_says():
    names, cards = (
        ("A", "B", "C"),
        ("werewolf", "werewolf", "minion", "tanner", "villager", "mason"),
    )
    ballots = product(*([None, *(other for other in names if other != name)] for name in names))
    for targets, deal in product(ballots, sorted(set(permutations(cards, 3)))):
        role = dict(zip(names, deal, strict=True))
        dead = [name for name in names if targets.count(name) == 2]
        died = [role[name] for name in dead]
        winning = {"tanner"} if "tanner" in died else set()
        if "werewolf" in died or ("werewolf" not in deal and not dead):
            winning |= {"villager", "mason"}
        elif "tanner" not in died and ("werewolf" in deal or died != ["minion"]):
            winning |= {"werewolf", "minion"}
        ruling = judge(GAME | {"players": role, "votes": dict(zip(names, targets, strict=True))})
        assert ruling["dead"] == dead
        assert ruling["winners"] == [name for name in names if role[name] in winning]

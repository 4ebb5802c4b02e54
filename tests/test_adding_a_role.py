"""Follows the manual's recipe in a copy of the project, and plays the role that it adds."""

import os
import re
import shutil
import subprocess
import sys

from tests.world import ROOT

RECIPE = (ROOT / "docs" / "adding-a-role.md").read_text()
GAME = """
import json

import pytest

from engine import judge


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_the_rival_wins_when_the_seer_dies(running, language):
    cards = ["rival", "seer", "werewolf"]
    running.people[0].language = language
    party = await running.lobby(3, deck=[*cards, "werewolf", "robber", "villager"], cards=cards)
    ana, ben, cy = party.people
    night = await party.deal()
    card = await party.secrets(night, ana)
    assert "Tap a player to see whether they are the Seer." in card
    assert "You win if the Seer dies." in card
    await night.tap(ana, "Ben").answer()
    day = await party.wait_for("ready")
    if language == "en":
        assert "You saw the Seer in Ben's hand." in await party.secrets(day, ana)
    vote = await party.play_day(day)
    for voter, target in ((ana, "Ben"), (cy, "Ben"), (ben, "Cy")):
        await vote.tap(voter, target).answer()
    result = await party.wait_for("again")
    assert "The Rival wins!" in result.text
    assert set((await party.state()).outcome.winners) == {"p1", "p3"}

    assert (await running.cli("audit", party.id)).returncode == 0
    replay = json.loads((await running.cli("replay", party.id, "--format", "json")).stdout)
    assert set(replay["winners"]) == {"Ana", "Cy"}
    assert judge(replay).items() <= replay.items()
    story = (await running.cli("replay", party.id)).stdout
    assert "Ana, the Rival, sees the Seer in Ben's hand." in story
    assert "The Rival wins! Well played, Ana." in story
    assert "Nobody wins" not in story
    for form in ("html", "png") if language == "en" else ():
        assert (await running.cli("replay", party.id, "-o", f"game.{form}")).returncode == 0
"""


def follow_the_recipe(copy):
    """Each block of code goes to the file that the text before it names first."""
    path = None
    for text, kind, code in re.findall(r"(?s)(.*?)```(python|diff)\n(.*?)```", RECIPE):
        if named := re.search(r"`([\w/]+\.py)`", text.rpartition("\n## ")[2]):
            path = copy / named[1]
        if kind == "diff":
            old, new = (
                "".join(line[1:] for line in code.splitlines(keepends=True) if line[0] != sign)
                for sign in "+-"
            )
            assert path.read_text().count(old) == 1, old
            code = path.read_text().replace(old, new)
        path.write_text(code)


def test_a_role_added_by_the_recipe_plays_to_a_correct_result_and_replay(tmp_path):
    for folder in ("bot", "engine", "eventstore", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("test_*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    follow_the_recipe(tmp_path)
    (tmp_path / "tests" / "bot" / "test_rival.py").write_text(GAME)
    played = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/bot/test_rival.py"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "2 passed" in played.stdout, played.stdout + played.stderr

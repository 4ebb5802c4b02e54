import ast
from pathlib import Path

from bot.screens.role_words import ROLE_WORDS
from engine.roles import ROLES

ENGINE = Path(__file__).parents[2] / "engine"


def test_each_role_has_its_own_file_and_its_words():
    files = {path.stem for path in (ENGINE / "roles").glob("[!_]*.py")}
    assert files == set(ROLES) == set(ROLE_WORDS)


def test_a_copy_that_follows_its_original_has_a_place_of_its_own_in_the_wake_order():
    assert all(wake.order % 2 == 0 for role in ROLES.values() for wake in role.wakes)


def test_the_night_loop_and_the_verdict_name_no_role():
    files = [ENGINE / f"{name}.py" for name in ("night", "wake_order", "rounds", "verdict", "view")]
    for path in [*files, *(ENGINE / "decide").glob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text())):
            assert not (isinstance(node, ast.Constant) and node.value in ROLES), path
            assert not (isinstance(node, ast.ImportFrom) and "roles." in node.module), path

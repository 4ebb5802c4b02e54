"""The Compose files, as far as they can be checked with no engine."""

import re

import pytest
import yaml

from bot.runtime.config import load_config
from tests.world import ROOT


@pytest.mark.parametrize("name", ["docker-compose.yml", "docker-compose.failover.yml"])
def test_every_service_starts_and_the_bot_takes_the_settings_that_it_is_given(name, tmp_path):
    services = yaml.safe_load((ROOT / name).read_text())["services"]
    assert [name for name, service in services.items() if "profiles" in service] == []
    bots = [service for service in services.values() if "build" in service]
    assert bots
    for bot in bots:
        config = load_config(bot["environment"] | {"TELEGRAM_BOT_TOKEN": "1:a"}, tmp_path / ".env")
        assert (bool(config.redis_url), config.unused) == (True, ())
        assert set(bot["depends_on"]) <= set(services)


def test_the_readmes_first_compose_command_shows_the_bots_output():
    first = re.findall(r"`(docker compose .*?)`", (ROOT / "README.md").read_text())[0]
    assert first == "docker compose up"

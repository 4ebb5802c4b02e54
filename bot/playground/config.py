"""The settings that the bot has in the playground."""

from pathlib import Path

from bot.runtime.config import Config, load_config
from engine.settings import Settings

LOOPBACK = "127.0.0.1"
_TIME_TO_READ = {
    "ONUW_NIGHT_SECONDS": "240",
    "ONUW_DAY_SECONDS": "600",
    "ONUW_VOTE_SECONDS": "180",
}


class _SelfPaced(Config):
    @property
    def game_defaults(self) -> Settings:
        """With an early dawn every phase ends once all have tapped, so long clocks cost no wait."""
        return super().game_defaults.model_copy(update={"early_dawn": True})


def playground_config(folder: Path, table_port: int) -> Config:
    # Every other setting belongs to a real bot, and is not even read.
    config = load_config(only=_TIME_TO_READ, unless_set=_TIME_TO_READ)
    own = {
        "data_dir": folder,
        "send_rate": 0,
        "listen": (LOOPBACK, table_port),
        "app_url": f"http://{LOOPBACK}:{table_port}/app/",
    }
    return _SelfPaced.model_construct(**dict(config)).model_copy(update=own)

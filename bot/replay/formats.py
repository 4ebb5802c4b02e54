"""The replay as files. The bot's own process never draws, so it never imports the libraries."""

import json

from bot.replay.model import Replay


def picture(replay: Replay) -> bytes:
    from bot.replay.picture import draw

    return draw(replay)


def page(replay: Replay) -> bytes:
    from bot.replay.page import page

    return page(replay)


def missing_fonts() -> list[str]:
    """The Debian packages that would let the picture show more."""
    from bot.replay.drawing.fonts import missing_packages

    return missing_packages()


def scenario(replay: Replay) -> bytes:
    return json.dumps(replay.scenario, ensure_ascii=False).encode() + b"\n"

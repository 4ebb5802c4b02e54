"""`onuw playground`: a game to play in the browser, with no token."""

from argparse import Namespace

from bot.console.exits import Failed


def playground(args: Namespace) -> None:
    raise Failed("the playground is not built yet; try onuw demo")

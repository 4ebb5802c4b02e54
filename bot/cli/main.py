"""The `onuw` command line. Each command's module is imported only when it is run."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from bot.cli import arguments
from bot.cli.exits import BAD_INPUT, CHECK_FAILED, INTERRUPTED, Failed
from engine.game.phase import Phase
from eventstore.stores.port import StoreBusy, StoreDamaged, StoreUnavailable

_PHASES = (*(phase.value for phase in Phase if phase is not Phase.UNOPENED), "damaged")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Failed(f"{message} (see {self.prog} --help)")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="onuw", description="One Night Ultimate Werewolf for Telegram groups.")
    parser.add_argument("--version", action="version", version=version("onuw-bot"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, module: str, purpose: str) -> Any:
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        subparser.set_defaults(module=module)
        return subparser.add_argument

    command("start", "running", "run the bot if a token is set, and the playground if not")
    command("run", "running", "run the bot")
    add = command("doctor", "running", "check the settings, the token, the webhook and the store")
    add("--chat", type=int, metavar="ID", help="also try each kind of message in this group")
    add("--store", action="store_true", help="also read the whole store, and name any damage")
    command("demo", "demo", "play one game against the built-in emulator and print the chat")
    add = command("playground", "playground", "serve a game to play in the browser")
    add("--port", type=int, help="the port on loopback (default: 8765, or any free one)")

    add = command("games", "archive", "list the games, oldest first")
    add("--chat", type=arguments.telegram_id, metavar="ID", help="only in this chat")
    add("--phase", type=arguments.word, choices=_PHASES, help="only in this phase")
    add("--since", type=arguments.day, metavar="DATE", help="only opened on or after this day")
    add("--until", type=arguments.day, metavar="DATE", help="only opened on or before this day")
    add("--json", action="store_true", help="print JSON")
    add = command("replay", "archive", "show an ended game")
    add("game", metavar="GAME|FILE", help="a game's id, or an export")
    add(
        "--format",
        type=str.lower,
        choices=("text", "json", "html", "png"),
        help="default: by the output file's ending, or text",
    )
    add("-o", "--output", type=Path, metavar="PATH", help="write to this file")
    add = command("export", "archive", "print an ended game's log")
    add("game", nargs="?", metavar="GAME", help="a game's id")
    add("--all", action="store_true", help="every ended game's, one after another")
    add = command("audit", "archive", "check a game's chain, deal and outcomes")
    add("game", metavar="GAME|FILE", help="a game's id, or an export")

    add = command("stats", "usage", "say how much the bot is used, by day")
    add("--days", type=arguments.count, metavar="N", help="only the last N days, today included")
    add("--json", action="store_true", help="print JSON")
    add = command("block", "moderating", "ignore a chat or a person; with no id, list the blocked")
    add("id", nargs="?", type=arguments.telegram_id, metavar="ID", help="a chat's or a person's")
    add = command("unblock", "moderating", "lift a block")
    add("id", type=arguments.telegram_id, metavar="ID", help="a chat's or a person's")
    add = command("stop", "moderating", "stop a game, and tell its group")
    add("game", metavar="GAME", help="a game's id")

    add = command("judge", "judging", "rule on games described in JSON")
    add("file", metavar="FILE", help="one JSON object, or JSON Lines; - for standard input")
    add = command("simulate", "simulating", "have computers play a deck, and report who wins")
    add("--deck", required=True, metavar="KEYS", help="keys like WWSRTV, or names with commas")
    add("--games", type=int, default=1000, metavar="N", help="how many (default: 1000)")
    add("--agent", metavar="FILE:CLASS", help="seat a player of your own among the computers")
    add("--seed", metavar="S", help="the same seed gives the same result")
    add("--json", action="store_true", help="print JSON")

    add = command("puzzle", "puzzling", "print a day's puzzle")
    add("--date", type=arguments.day, metavar="DATE", help="default: today, in UTC")
    add("--solution", action="store_true", help="also tell the solution, in steps")
    add("--json", action="store_true", help="print JSON, which has the answer")

    command("backup", "upkeep", "write everything stored to a file")(
        "file", type=Path, metavar="FILE"
    )
    command("restore", "upkeep", "read a backup into an empty store")(
        "file", type=Path, metavar="FILE"
    )
    command("rebuild", "upkeep", "count all scores again from the logs")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    try:
        import fcntl  # noqa: F401 - Windows lacks it, and the settings' module leads to it.
    except ImportError:
        return _report("it needs Linux or macOS; on Windows, run it in WSL or Docker", BAD_INPUT)
    from bot.runtime.config import ConfigError

    try:
        args = build_parser().parse_args(argv)
        getattr(import_module(f"bot.cli.{args.module}"), args.command)(args)
        sys.stdout.flush()
    except Failed as failed:
        return _report(failed, failed.status)
    except (ConfigError, StoreBusy) as error:
        return _report(error, BAD_INPUT)
    except (StoreUnavailable, StoreDamaged) as outage:
        return _report(outage, CHECK_FAILED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _report(f"{error.filename or 'output'}: {error.strerror}", BAD_INPUT)
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _report(problem: object, status: int) -> int:
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(problem))
    print(f"onuw: {line}", file=sys.stderr)
    return status

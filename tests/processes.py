"""`onuw` as a real process, forked from one that has done the imports, which take a second."""

import asyncio
import multiprocessing
import os
import sys
import threading
from multiprocessing import connection
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from bot.cli.main import main

ROOT = Path(__file__).parent.parent
LONGEST_RUN_SECONDS = 120

# The process that forks must import this checkout, from whatever folder it is started in.
os.environ["PYTHONPATH"] = str(ROOT)
_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.preloaded"])
# An exit status can be read only once, and starting a process reads those of all the others.
_reading_status = threading.Lock()


def environment(folder, settings):
    loopback = {"ONUW_API_URL": "http://127.0.0.1:9", "ONUW_DATA_DIR": str(Path(folder) / "data")}
    return os.environ | loopback | settings


def onuw(*args, cwd, env=None, stdin=""):
    """Run the command line to its end. Output is text."""
    with TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("in", "out", "err")]
        streams[0].write_text(stdin)
        process = Process(args, cwd, environment(cwd, env or {}), streams)
        try:
            status = process.join()
        finally:
            process.kill()
        return CompletedProcess(args, status, streams[1].read_text(), streams[2].read_text())


class Process:
    def __init__(self, args, cwd, env, streams):
        """`streams` are the files for standard input, output and error."""
        self._fork = _forks.Process(target=_run, args=(list(map(str, args)), cwd, env, streams))
        with _reading_status:
            self._fork.start()
        self.pid, self.kill, self.terminate = self._fork.pid, self._fork.kill, self._fork.terminate

    def send_signal(self, number):
        os.kill(self.pid, number)

    def join(self):
        if not connection.wait([self._fork.sentinel], LONGEST_RUN_SECONDS):
            raise TimeoutError(f"onuw still runs after {LONGEST_RUN_SECONDS} seconds")
        with _reading_status:
            return self._fork.exitcode

    async def wait(self):
        return await asyncio.to_thread(self.join)


def _run(args, cwd, env, streams):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.stdin = open(streams[0])  # noqa: SIM115 - it stays open until the process ends
    for number, path in enumerate(streams[1:], 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND), number)
    sys.exit(main(args))

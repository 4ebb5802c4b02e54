"""`onuw run` on a host whose clock is off by so many seconds. SIGUSR1 makes it jump."""

import signal
import sys
import time

from bot.cli.main import main

HOUR = 3600


def skew_the_clock(seconds: int) -> None:
    def jump(*_: object) -> None:
        nonlocal seconds
        seconds = -seconds or HOUR

    true_time = time.time
    time.time = lambda: true_time() + seconds
    time.time_ns = lambda: int(time.time() * 1e9)
    signal.signal(signal.SIGUSR1, jump)


if __name__ == "__main__":
    skew_the_clock(int(sys.argv[1]))
    sys.exit(main(["run"]))

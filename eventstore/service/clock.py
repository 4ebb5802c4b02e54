"""The time of day. Waiting is left to the event loop."""

import time


class Clock:
    def now(self) -> int:
        """Milliseconds since the epoch."""
        return time.time_ns() // 1_000_000

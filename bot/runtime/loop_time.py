"""The time by which waits are measured, which is the time by which they are slept."""

import asyncio


def loop_time() -> float:
    """Seconds on the running event loop's clock. It never jumps, and only differences count."""
    return asyncio.get_running_loop().time()

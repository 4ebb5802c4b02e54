import asyncio
import gc
import os
import shutil
from collections import namedtuple

import pytest
from hypothesis import HealthCheck, settings
from redis import Redis

from bot.cli.main import main
from eventstore.stores.opening import open_store
from tests.redis_server import RedisServer
from tests.virtual_time import VirtualTimeLoop

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")

# These start first, so that their waits in real time overlap with the work of the rest.
WAITING_ON_PROCESSES = ("test_soak.py", "test_crashes.py", "test_playground.py")
ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000

Done = namedtuple("Done", "status out err")


def installed(*names):
    """The path of the first of these programs that is here."""
    for name in names:
        if path := shutil.which(name):
            return path
    return pytest.skip(f"{names[0]} is not installed")


def pytest_configure():
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name not in WAITING_ON_PROCESSES)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr}"
    return report


def pytest_collection_finish():
    gc.freeze()


def pytest_asyncio_loop_factories():
    return {"loop": VirtualTimeLoop}


@pytest.fixture
async def virtual_time():
    """Waits take no time. A test that has a `World` needs no such fixture."""
    with asyncio.get_running_loop().skipping_waits():
        yield


@pytest.fixture(autouse=True)
def _no_settings_from_the_shell(monkeypatch):
    for name in list(os.environ):
        if (
            name in ("TELEGRAM_BOT_TOKEN", "REDIS_URL")
            or name.startswith("ONUW_")
            or name.upper().endswith("_PROXY")
        ):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def chromium_path():
    """The headless shell is the same engine with less around it, and so is quicker."""
    return shutil.which("chromium-headless-shell") or installed(
        "chromium", "chromium-browser", "google-chrome"
    )


@pytest.fixture
def redis_server():
    """A Redis for this test alone, which it may kill or reconfigure."""
    installed("redis-server")
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def shared_redis_server():
    installed("redis-server")
    with RedisServer() as server:
        yield server


@pytest.fixture
def redis_url(shared_redis_server):
    """An empty Redis, which later tests will use too."""
    with Redis.from_url(shared_redis_server.url) as client:
        client.flushall()
    return shared_redis_server.url


@pytest.fixture
async def store(tmp_path):
    """A SQLite store under `tmp_path / "data"`, with its lease taken."""
    store = open_store(None, tmp_path / "data")
    await store.acquire()
    yield store
    await store.close()


@pytest.fixture
def command_line(tmp_path, monkeypatch, capsysbinary):
    """Runs `onuw` in this process, in `tmp_path`, on the store of the `store` fixture."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ONUW_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("ONUW_API_URL", "http://127.0.0.1:9")

    def run(*args):
        status = main(list(map(str, args)))
        out, err = capsysbinary.readouterr()
        return Done(status, out, err.decode())

    return run

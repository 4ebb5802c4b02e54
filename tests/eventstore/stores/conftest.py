import pytest


@pytest.fixture
async def store(connect):
    """The writer, opened by the test file's own `connect`."""
    store = connect()
    assert await store.acquire()
    return store

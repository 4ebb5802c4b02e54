import asyncio

from eventstore.stores.group_commit import GroupCommit
from eventstore.stores.port import Receipt, StoreUnavailable


async def commit_three_behind_one(flush):
    started, go_on = asyncio.Event(), asyncio.Event()

    async def slow_flush(writes):
        started.set()
        await go_on.wait()
        return flush([write[0].key for write in writes])

    group = GroupCommit(slow_flush)
    calls = []
    for key in "abcd":
        calls.append(asyncio.create_task(group.commit([Receipt(key, b"")])))
        await started.wait()
        await asyncio.sleep(0)
    go_on.set()
    return await asyncio.gather(*calls, return_exceptions=True)


async def test_writes_that_arrive_during_a_sync_share_the_next_one():
    batches = []

    def flush(keys):
        batches.append(keys)
        return [key != "c" for key in keys]

    assert await commit_three_behind_one(flush) == [True, True, False, True]
    assert batches == [["a"], ["b", "c", "d"]]


async def test_no_write_overtakes_one_that_failed():
    failure = StoreUnavailable("down")

    def flush(keys):
        if keys == ["a"]:
            raise failure
        return [True] * len(keys)

    assert await commit_three_behind_one(flush) == [failure] * 4

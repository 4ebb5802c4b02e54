"""REDIS_URL with passwords as people paste them, and with TLS, on real servers."""

import string
from contextlib import asynccontextmanager
from urllib.parse import quote

import pytest

from eventstore.stores.opening import open_store
from eventstore.stores.port import Append, StoreUnavailable
from eventstore.stores.redis.address import read_address
from tests.certificates import self_signed
from tests.conftest import installed
from tests.redis_failover import COPY_AT_ONCE, Sentinel
from tests.redis_server import RedisServer, free_port, in_real_time

PASSWORDS = [*(f"12{mark}x{mark}" for mark in string.punctuation + "é"), "a b", string.punctuation]


@asynccontextmanager
async def opened(url):
    store = open_store(url, None)
    try:
        yield store
    finally:
        await store.close()


async def read(url):
    async with opened(url) as store:
        return await store.read("g")


async def test_any_password_works_as_it_is_and_percent_encoded(redis_server):
    with Sentinel(redis_server, 1, 30_000) as sentinel:
        redis_server.ask(
            "ACL", "SETUSER", "bot", "on", "~*", "+@all", *(f">{p}" for p in PASSWORDS)
        )
        sentinel.ask("ACL", "SETUSER", "default", *(f">{p}" for p in PASSWORDS))
        for password in PASSWORDS:
            for typed in (password, quote(password, safe="")):
                assert await read(f"redis://bot:{typed}@127.0.0.1:{redis_server.port}") == []
                url = f"redis+sentinel://bot:{typed}@127.0.0.1:{sentinel.port}/onuw"
                assert await read(f"{url}?sentinel_password={typed}&client_name=onuw") == []


async def test_a_percent_sign_that_reads_as_an_escape_is_named_as_the_cause(redis_server):
    redis_server.ask("ACL", "SETUSER", "default", ">100%41")
    with pytest.raises(StoreUnavailable, match="% is written %25"):
        await read(redis_server.url.replace("//", "//:100%41@"))
    assert await read(redis_server.url.replace("//", "//:100%2541@")) == []


@pytest.mark.parametrize(("login", "password"), [("", None), (":a#@b@", "a#@b")])
def test_a_sockets_path_may_hold_an_at_sign(login, password):
    options = read_address(f"unix://{login}/run/redis@1.sock?db=2").options
    assert (options["path"], options.get("password")) == ("/run/redis@1.sock", password)


async def test_sentinels_the_primary_and_its_replica_are_reached_over_tls(
    tmp_path, monkeypatch, caplog
):
    installed("redis-server")
    certificate, key = map(str, self_signed(tmp_path))
    primary_port, replica_port, sentinel_port = (str(free_port()) for _ in range(3))
    tls = (
        *("--tls-cert-file", certificate, "--tls-key-file", key, "--tls-ca-cert-file", certificate),
        *("--tls-auth-clients", "no", "--tls-replication", "yes", "--tls-port"),
    )
    primary = RedisServer(*COPY_AT_ONCE, *tls, primary_port)
    replica = RedisServer(*tls, replica_port, "--replicaof", "127.0.0.1", primary_port)
    sentinel = Sentinel(primary, 1, 30_000, *tls, sentinel_port, tls_port=primary_port)
    url = f"rediss+sentinel://127.0.0.1:{sentinel_port}/onuw"
    with primary, replica:
        await replica.until(lambda info: info["master_link_status"] == "up")
        with sentinel:
            await in_real_time(
                lambda: (
                    [each["flags"] for each in sentinel.ask("SENTINEL SLAVES", "onuw")] == ["slave"]
                )
            )
            with pytest.raises(StoreUnavailable, match="certificate verify failed"):
                await read(url)
            async with opened(f"{url}?ssl_ca_certs={certificate}") as store:
                assert await store.acquire()
                assert await store.commit([Append("g", b"over TLS", 0)])
                await store.scrub()
            assert "could not be scrubbed" not in caplog.text

            monkeypatch.setattr("certifi.where", lambda: certificate)
            assert await read(url) == [b"over TLS"]
            assert await read(f"rediss://127.0.0.1:{replica_port}") == [b"over TLS"]

import pytest

from tests.bot.failures.watching import address
from tests.proxy import Proxy


@pytest.fixture
async def proxy(world):
    async with Proxy(world.telegram.url) as proxy:
        yield proxy
        await world.stop()


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_game_is_played_through_a_proxy_that_env_names(world, proxy, scheme):
    (world.folder / ".env").write_text(f"HTTP_PROXY={scheme}://me:p%40ss@{proxy.address}")
    await world.start()
    await (await world.lobby()).deal()
    assert proxy.asked_for == {world.telegram.url.removeprefix("http://")}


async def test_no_proxy_keeps_calls_direct(world, proxy):
    await world.start(HTTP_PROXY=proxy.address, NO_PROXY="127.0.0.1")
    await world.lobby(1)
    assert not proxy.asked_for


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks5h"])
async def test_the_proxy_looks_up_the_host_that_cannot_be_reached_without_it(world, proxy, scheme):
    blocked = address().replace("127.0.0.1", "localhost")
    url = f"{scheme}://me:p%40ss@{proxy.address}"
    doctor = await world.cli("doctor", ONUW_API_URL=f"http://{blocked}", all_proxy=url)
    assert (doctor.returncode, proxy.asked_for) == (0, {blocked})


@pytest.mark.parametrize(
    ("api", "scheme", "cause"),
    [
        ("https", "http", "the proxy refused with HTTP 407"),
        ("http", "http", "HTTP 407"),
        ("https", "socks5", "authentication failure"),
    ],
)
async def test_a_proxys_refusal_is_named_and_its_password_is_not(world, proxy, api, scheme, cause):
    url = {f"{api.upper()}_PROXY": f"{scheme}://me:hunter2@{proxy.address}"}
    doctor = await world.cli("doctor", ONUW_API_URL=f"{api}://{address()}", **url)
    [line] = [line for line in doctor.stdout.splitlines() if line.startswith("FAIL")]
    assert cause in line
    assert f"through the proxy at {proxy.address}" in line
    assert "hunter2" not in line
    assert "/bot" not in line

import aiohttp
import pytest
from telegram.error import BadRequest


@pytest.mark.parametrize(("kind", "longest"), [("description", 512), ("short_description", 120)])
async def test_a_description_is_kept_for_each_language_within_its_limit(bot, kind, longest):
    write, read = getattr(bot, f"set_my_{kind}"), getattr(bot, f"get_my_{kind}")
    await write("x" * longest)
    await write("Hallo", "de")
    with pytest.raises(BadRequest):
        await write("x" * (longest + 1))
    with pytest.raises(BadRequest, match="language"):
        await write("Olá", "pt_BR")
    texts = [(await read(language))[kind] for language in (None, "de", "ru")]
    assert texts == ["x" * longest, "Hallo", ""]


async def test_the_path_of_the_test_environment_serves_the_same_bot(telegram):
    async with aiohttp.request("GET", f"{telegram.url}/bot{telegram.token}/test/getMe") as reply:
        assert (await reply.json())["result"]["username"] == telegram.username

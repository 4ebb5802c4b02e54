import ssl

import pytest
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.request import HTTPXRequest

from bot.emulator import Emulator


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def telegram(clock, monkeypatch):
    monkeypatch.setenv("PTB_TIMEDELTA", "1")
    async with Emulator(clock=clock) as emulator:
        yield emulator


@pytest.fixture(scope="session")
def plain_http():
    """Loading the system's certificates for each client would take most of these tests' time."""
    return {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "trust_env": False}


@pytest.fixture
async def bot(telegram, plain_http):
    request = HTTPXRequest(httpx_kwargs=plain_http)
    async with Bot(
        telegram.token, base_url=f"{telegram.url}/bot", request=request, get_updates_request=request
    ) as client:
        yield client


@pytest.fixture
def ana(telegram):
    return telegram.user("Ana")


@pytest.fixture
def group(telegram, ana):
    return telegram.group("Friends", admins=[ana])


@pytest.fixture
async def lobby(bot, group):
    keyboard = InlineKeyboardMarkup([[InlineKeyboardButton("🙋 Join (2/5)", callback_data="j")]])
    await bot.send_message(group.id, "<b>Lobby</b>", parse_mode="HTML", reply_markup=keyboard)
    return group.messages[-1]

"""A strict Bot API server on loopback, with the people's side of it as Python objects."""

from bot.playground.emulator.chat import Chat
from bot.playground.emulator.emulator import Emulator
from bot.playground.emulator.faults import Fault
from bot.playground.emulator.keyboard import Button
from bot.playground.emulator.message import Message
from bot.playground.emulator.params import File
from bot.playground.emulator.server import Call
from bot.playground.emulator.tap import Tap
from bot.playground.emulator.user import User

__all__ = ["Button", "Call", "Chat", "Emulator", "Fault", "File", "Message", "Tap", "User"]

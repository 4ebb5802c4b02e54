"""A strict Bot API server on loopback, with the people's side of it as Python objects."""

from bot.emulator.chat import Chat
from bot.emulator.emulator import Emulator
from bot.emulator.faults import Fault
from bot.emulator.keyboard import Button
from bot.emulator.message import Message
from bot.emulator.params import File
from bot.emulator.state import Call
from bot.emulator.tap import Tap
from bot.emulator.user import User

__all__ = ["Button", "Call", "Chat", "Emulator", "Fault", "File", "Message", "Tap", "User"]

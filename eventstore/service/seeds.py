"""All the chance that the service brings to a game. The rest follows from the game's seed."""

from random import Random, SystemRandom

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH = 10


class Seeds:
    def __init__(self, random: Random | None = None) -> None:
        """Unguessable, unless a test gives a generator of its own."""
        self._random = random or SystemRandom()

    def game_id(self) -> str:
        return "".join(self._random.choices(_ID_LETTERS, k=_ID_LENGTH))

    def game_seed(self) -> str:
        """It decides the seats, the deal, and all that computer players leave to chance."""
        return self._random.randbytes(32).hex()

    def deck_seed(self) -> str:
        """It decides which cards a surprise deck holds."""
        return self._random.randbytes(32).hex()

    def salt(self) -> str:
        return self._random.randbytes(16).hex()

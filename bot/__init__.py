"""The Telegram front end and the command line."""

__all__: list[str] = []

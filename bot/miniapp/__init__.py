"""The table: a game as a Telegram Mini App, served beside the chat."""

"""Plays many games while the bot and Redis are killed and calls to Telegram fail."""

"""Gets messages to Telegram, at its pace and through its failures."""

"""What the service and the bot both need to run work side by side."""

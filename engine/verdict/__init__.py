"""The vote: who dies and who wins."""

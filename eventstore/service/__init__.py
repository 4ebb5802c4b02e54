"""A game's life, and all that is kept beside the logs."""

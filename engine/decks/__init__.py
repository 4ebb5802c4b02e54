"""Which cards can be played together, and ready-made decks."""

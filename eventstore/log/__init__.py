"""A game's log: its entries, its projection, its audit and its export."""

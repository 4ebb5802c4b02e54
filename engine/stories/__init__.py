"""The stories that a deck allows: told a step at a time, fitted to words, and compared."""

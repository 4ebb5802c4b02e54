"""Turns updates into commands, and confirms an update only after its append."""

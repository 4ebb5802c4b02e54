"""Bots that answer each tap with a fixed text and store nothing."""

ANSWER = "You chose Ben. At dawn, tap What I saw for the result."

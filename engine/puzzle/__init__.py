"""The daily puzzle: who holds a Werewolf at dawn, given what everyone says."""

"""The daily puzzle in words."""

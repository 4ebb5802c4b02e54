"""The bonus roles."""

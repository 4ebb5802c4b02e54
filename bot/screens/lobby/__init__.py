"""The lobby, the menus that open from it, and the answers to their buttons."""

"""A Bot API emulator, and the page that lets one person play against it."""

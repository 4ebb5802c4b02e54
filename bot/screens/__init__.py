"""Pure functions from what a reader may know to the messages that they should see."""

"""One model of an ended game, and each way of showing it."""

"""One model of a game in progress, and the actions that it offers. It knows no front end."""

"""A game's life, from its lobby to the deletion of its log. The front end gets only views."""

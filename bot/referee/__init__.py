"""Carries out a person's action and words the answer, once for every front end."""

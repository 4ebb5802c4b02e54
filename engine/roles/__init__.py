"""A file for each role, as the newest rules have it. `engine.rulesets` lists them."""

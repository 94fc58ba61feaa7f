"""Find what a rule does to a game, by letting bots play many hands."""

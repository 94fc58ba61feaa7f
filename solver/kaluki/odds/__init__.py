"""What a rule does to a game, found by letting bots play many hands."""

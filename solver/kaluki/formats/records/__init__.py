"""Read the moves and positions of a game record."""

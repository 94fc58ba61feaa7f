"""Play a match move by move, or replay one from its record."""

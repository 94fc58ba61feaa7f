"""Score Kaluki hands, and keep the standings of a match."""

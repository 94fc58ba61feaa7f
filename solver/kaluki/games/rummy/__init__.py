"""Kaluki: melds, turns, best play and matches."""

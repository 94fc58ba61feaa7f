"""Kaluki melds: their shapes, their legality, and changes to those on the table."""

"""Caliente is a game of poker, a board of coins, and sequences."""

"""Caliente: poker, a board of coins, and sequences."""

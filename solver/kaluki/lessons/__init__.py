"""Teach a game in short lessons, each set in a position that suits the rules at hand."""

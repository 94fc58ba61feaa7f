"""Parse formulas, and evaluate them in plain Python. This package knows of no game."""

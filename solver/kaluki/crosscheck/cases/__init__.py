"""The questions of a run, and where each kind comes from."""

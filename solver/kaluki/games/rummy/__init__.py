"""Judge Kaluki's melds and turns, find its best plays, and play its matches."""

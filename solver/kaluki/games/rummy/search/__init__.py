"""Search a Kaluki turn for its best play and its legal moves."""

"""A Kaluki turn is judged whole, from the draw to the discard."""

"""Short lessons, each a position that the engine finds for the rules at hand."""

"""Work out which rules people play, from their answers."""

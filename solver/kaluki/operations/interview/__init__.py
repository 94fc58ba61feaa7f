"""Work out a table's rules from its answers."""

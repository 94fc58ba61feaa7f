"""Put positions, moves and events into words."""

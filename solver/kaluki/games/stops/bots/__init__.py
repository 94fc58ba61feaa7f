"""These bots play Caliente."""

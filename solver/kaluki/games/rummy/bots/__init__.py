"""These bots play Kaluki."""

"""Follow a Kaluki match through the players' mistakes."""

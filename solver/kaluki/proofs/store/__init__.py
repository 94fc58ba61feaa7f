"""Keep what Z3 has found, so that it need not be found again."""

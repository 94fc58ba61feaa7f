"""Find the shapes of Kaluki melds, judge them, and change those on the table."""

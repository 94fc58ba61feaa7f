"""The positions of Kaluki's lessons, and their tests of success."""

"""The positions of Caliente's lessons, and their tests of success."""

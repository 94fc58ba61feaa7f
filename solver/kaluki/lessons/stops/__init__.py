"""Find the positions of Caliente's lessons, and test for success in them."""

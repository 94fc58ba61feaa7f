"""Stage the positions of Kaluki's lessons, and test for success in them."""

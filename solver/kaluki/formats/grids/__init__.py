"""Read a grid of scores: cut it into cells, then give each column and each row a role."""

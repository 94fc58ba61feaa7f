"""These operations are not rulings. Each module declares one as `SERVICE`."""

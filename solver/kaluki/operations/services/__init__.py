"""The operations that are not rulings. Each module declares one as `SERVICE`."""

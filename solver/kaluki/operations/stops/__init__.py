"""These are Caliente's rulings. A module named after an operation declares it as `OPERATION`."""

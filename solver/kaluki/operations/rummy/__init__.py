"""These are Kaluki's rulings. A module named after an operation declares it as `OPERATION`."""

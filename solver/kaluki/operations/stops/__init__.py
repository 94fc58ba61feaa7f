"""The rulings of Caliente. A module named after an operation declares it as `OPERATION`."""

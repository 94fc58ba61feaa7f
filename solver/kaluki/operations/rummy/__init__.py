"""The rulings of Kaluki. A module named after an operation declares it as `OPERATION`."""

"""The Z3 encoding of the rules, and the questions that are put to it."""

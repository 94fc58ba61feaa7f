"""Turn cards and formulas into Z3 terms."""

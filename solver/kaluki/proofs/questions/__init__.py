"""Ask Z3 for cases: edge cases, differences, faults in a rule file, and a user's own."""

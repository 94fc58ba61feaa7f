"""The games. They hold mechanisms only; every number and condition comes from a rule set."""

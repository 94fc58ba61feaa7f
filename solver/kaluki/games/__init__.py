"""The games hold mechanisms only. Every number and condition comes from a rule set."""

"""Set up a freshly dealt hand from a record's position lines."""

"""Game records and score sheets: plain text that a person can type."""

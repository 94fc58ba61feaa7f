"""Read and write game records and score sheets, which are plain text that a person can type."""

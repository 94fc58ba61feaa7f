"""Make the questions that a cross-check asks."""

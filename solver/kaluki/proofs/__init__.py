"""Encode the rules for Z3, and put questions to it."""

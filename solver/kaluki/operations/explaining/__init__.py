"""Explain a result by its rules, and find the open questions that it depends on."""

"""Test other programs against the oracle."""

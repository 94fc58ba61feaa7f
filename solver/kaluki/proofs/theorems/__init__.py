"""Prove theorems and users' claims."""

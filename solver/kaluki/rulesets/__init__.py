"""Load, check and compile rule sets."""

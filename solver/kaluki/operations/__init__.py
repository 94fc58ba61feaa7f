"""An operation turns a typed request into a typed result."""

"""Work out why a program's answers fail."""

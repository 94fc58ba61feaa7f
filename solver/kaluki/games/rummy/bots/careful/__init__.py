"""A careful player. It is given only what one seat may know."""

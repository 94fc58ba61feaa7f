"""This bot plays Kaluki carefully. It is given only what one seat may know."""

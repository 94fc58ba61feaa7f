"""Limit the numbers that records, sheets and requests may hold."""

from kaluki.cards import MOST_CARDS

FEWEST_PLAYERS, MOST_PLAYERS = 2, 9
MOST_ENTRIES = 10_000  # A score sheet has at most this many entries.
MOST_POINTS = 100 * MOST_CARDS  # One hand has at most this many points left.
HIGHEST_SCORE = 100_000  # A position may give no higher score.
MOST_COINS = 100_000

"""These are the largest numbers that records, sheets and requests may hold."""

from kaluki.cards import MOST_CARDS

FEWEST_PLAYERS, MOST_PLAYERS = 2, 9
MOST_ENTRIES = 10_000  # This limits a score sheet.
MOST_POINTS = 100 * MOST_CARDS  # This limits the points left in one hand.
HIGHEST_SCORE = 100_000  # This limits a score that a position gives.
MOST_COINS = 100_000

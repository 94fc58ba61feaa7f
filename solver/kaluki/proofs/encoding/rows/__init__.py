"""Build, from unknown cards, the rows and records that formulas read.

`games.rummy.rows` and `games.stops.rows` build the same things from real cards, under the same
names. This is all that exists in two versions, and the tests in `test_rows.py` compare the two.
"""

"""Define the types of the values in formulas."""

from typing import NamedTuple

BOOL, INT, WORD, SET, RECORD, ROW, TEXT = "bool", "int", "word", "set", "record", "row", "text"
IN_WORDS = {
    BOOL: "a yes-or-no test",
    INT: "a number",
    WORD: "a word",
    SET: "a set",
    RECORD: "a record",
    ROW: "a row",
    TEXT: "text for refusals",
}


class Type(NamedTuple):
    kind: str
    words: tuple[str, ...] = ()  # A word is one of these, and a set holds some of them.
    of: str = ""  # This is the scope of a record, or of a row's items.
    low: int = 0  # `low` and `high` bound a given number, or a row's length.
    high: int = 1
    slots: int = 0  # Z3 writes out about this many items for a row.


TEST, NUMBER = Type(BOOL), Type(INT)

"""Recognise the words that label a line, a row or a column of a score sheet."""

import re

HAND = "hand|round|deal|game|rd|rnd"
TOTAL = (
    r"(?:(?:grand|final|running|new|sub)[ -]?)?(?:totals?|sum)(?: (?:points|score|so far))?"
    r"(?: (?:after|at) (?:\w+ )?\d+)?|(?:final|running|cumulative) scores?|cumulative|so far"
)
VOID = re.compile(r"(?i)void|misdeal|no score|re-?dealt?")
NO_WINNER = (
    r"no winner|(?:nobody|no[ -]one) (?:(?:(?:goes|went|is|was) )?out|won|wins)"
    r"|(?:the )?stock (?:ran|runs) out|empty stock"
)
END = re.compile(r"(?i)end(?:: ?(?:early|(?P<shares>share the board))?)?")
NEW_RULES = re.compile(r"(?i)new rules: ?(?P<name>.+)")
HAND_HEAD = re.compile(r"(hand|round|deal)( \d+)?")
LABELLED_LINE = re.compile(
    rf"(?i)(?:(?P<label>{TOTAL}|{HAND}|calls?|closing) ?\d*"
    r"|(?:(?P<word>[^\W\d]+) ?)?(?P<number>\d+))"
    r"(?: ?[:.)]| -|(?<=\d) )[ ,]*(?P<rest>.*)"
)
_HAND_NUMBER = re.compile(
    r"(?:(?P<word>[^\W\d]+)\.? ?(?:no\.? ?)?)?#?(?P<number>\d+)"
    r"(?:[.,]0+|st|nd|rd|th|\. [^\W\d]+)?[.):]?(?:,? [(-].*)?"
)
_WORDS_OVER_HANDS = f"{HAND}|no|nr|number|entry|after|contract|player|name"
_WORDS_OVER_NOTES = "note|comment|remark"
_WORDS_OVER_ASIDES = f"{_WORDS_OVER_NOTES}|date|time|dealer|winner"
# Nothing but such a word can tell a column of other numbers from a player who never goes out.
_WORDS_FOR_OTHER_FIGURES = (
    "pot|pool|kitty|stake|bank|ante|paid|pay|payment|owe|owed|money|cash|coin|chip|winning|balance"
    "|average|mean|rank|place|position|win|call|card|joker|dealt|turn|fine"
    "|bonus|penalty|buy|difference|diff|gap|limit|seat|table|opening|start|carried|previous|lead"
    "|day|week|minute|mins|duration|all|together|check|kaluki"
)
_WORDS_OF_CONTRACTS = "set|run|three|four"


def hand_number(label: str) -> tuple[str, int] | None:
    """Return the word and the number in a label that counts hands.

    >>> [hand_number(label) for label in ("3", "Runde 3", "#3", "3rd", "Paid")]
    [('', 3), ('runde', 3), ('', 3), ('', 3), None]
    """
    found = _HAND_NUMBER.fullmatch(label.lower()) if len(label) < 100 else None
    return (found["word"] or "", int(found["number"])) if found else None


def is_a_hand(word: str) -> bool:
    return bool(re.fullmatch(f"{HAND}|h|r", word.lower()))


def is_over_hands(heading: str) -> bool:
    return heading == "#" or _has_only(_WORDS_OVER_HANDS, heading)


def is_over_notes(heading: str) -> bool:
    return _has_only(_WORDS_OVER_NOTES, heading)


def is_over_asides(heading: str) -> bool:
    """Tell whether a heading is over notes, dates or the like, which no score depends on."""
    is_known = _has_only(f"{_WORDS_OVER_ASIDES}|{_WORDS_OVER_HANDS}", heading)
    return is_a_comment(heading) or (is_known and not is_over_hands(heading))


def has_no_winner(label: str) -> bool:
    return bool(re.search(rf"(?i)\((?:{NO_WINNER})\)$", label))


def is_total(label: str) -> bool:
    return bool(re.fullmatch(TOTAL, label.lower().strip(" :.=")))


def names_other_figures(label: str) -> bool:
    words = rf"\b(?:{_WORDS_FOR_OTHER_FIGURES})s?\b|[£$€%]"
    return bool(re.search(words, label.lower())) or is_over_points(label)


def names_a_contract(heading: str) -> bool:
    return _has_only(_WORDS_OF_CONTRACTS, heading)


def is_over_points(heading: str) -> bool:
    return _has_only("point|pt|score", heading)


def is_a_comment(cell: str) -> bool:
    """Tell `# a note` from a hand's number, and from a spreadsheet's error."""
    return bool(re.match(r"#\D", cell)) and not is_an_error(cell)


def is_an_error(cell: str) -> bool:
    """Tell whether a cell is a spreadsheet's error, such as `#REF!`, or its `###` for no room."""
    return bool(re.fullmatch(r"#N/A|#[A-Z/0]+[!?]|###+", cell))


def _has_only(words: str, heading: str) -> bool:
    return bool(re.fullmatch(rf"(?:(?:{words})s?(?:[ .#/]+|$))+", heading.lower()))

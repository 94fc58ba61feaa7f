"""Find the sentences in a reply, and those among them that are not English."""

import re

# This finds a blank, a Python value, the stand-in for "unlimited" or "any", or a wrong plural.
NOT_ENGLISH = re.compile(
    r"[{}]|\b(None|True|False)\b|1,?000,?000|\bmost [\w ]*-1\b"
    r"|\b1 (card|joker|coin|unit|point|time)s"
    r"|at least 0\b|\(\)|  |\.\.| \."
)
WORDS = ("summary", "details", "text", "says", "asks", "why", "assumptions", "news", "expected")


def sentences_in(value, is_words=False):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from sentences_in(each, key in WORDS)
    elif isinstance(value, list):
        for each in value:
            yield from sentences_in(each, is_words)
    elif is_words and isinstance(value, str):
        yield value


def faulty(sentences):
    return [each for each in sentences if NOT_ENGLISH.search(each)]

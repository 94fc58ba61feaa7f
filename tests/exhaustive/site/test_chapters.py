"""The prose of the chapters is true under any reading or house file."""

import re

import pytest

from chapter_variants import passages_of, variants
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import shipped_names
from passages import CHECKS, Probe

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def numbers_in(says):
    """List the numbers in a sentence, leaving out those of set phrases such as `one rank`."""
    says = re.sub(r"(?i)\bone (rank|suit|meld|turn|left)|the 2|to 2", "", says)
    found = re.findall(rf"(?i)\b(\d+|{'|'.join(WORDS[1:])}|no(?= jokers))\b", says)
    return [int(each) if each.isdigit() else WORDS.index(each.lower()) for each in found]


@pytest.mark.parametrize("name", shipped_names())
def test_the_engine_bears_out_every_passage_that_is_shown(name):
    false = []
    for rules in variants(name):
        probe = Probe(rules, Oracle({"it": rules}))
        for told in passages_of(rules):
            if told.id in CHECKS and not CHECKS[told.id](probe, numbers_in(told.says)):
                false.append((told.id, rules.changes, rules.text[-60:]))
    assert false == []

"""A rule file that is over a limit is refused before the slow work."""

import pytest

from helpers import house
from kaluki.errors import InputError
from kaluki.rulesets import document
from kaluki.rulesets.library import load

DEEP_KEY = "a" + ".a" * 1000 + " = 1"


@pytest.mark.parametrize(
    "before",
    ["", " " * 6000, f'"{"x" * 6000}".', 'b = { c = """\n"""", ', "b = { c = '''\n''', "],
    ids=["bare", "indented", "quoted", "after a string", "after a literal"],
)
def test_a_deep_key_never_reaches_the_parser(monkeypatch, before):
    monkeypatch.setattr(document, "tomllib", None)
    with pytest.raises(InputError, match="nested deeper"):
        document.Document("house.toml", before + DEEP_KEY)


def test_full_stops_in_a_string_are_no_key():
    assert document.Document("house.toml", f'a = """\n{"." * 300}"""').data == {"a": "." * 300}


def test_facts_past_the_limit_are_not_read(tmp_path):
    facts = "".join(f'[fact.meld.f{number}]\nequals = "1"\n' for number in range(101))
    with pytest.raises(InputError, match="over the limit of 100 facts"):
        load(house(tmp_path, f"{facts}[fact.meld.faulty]\n"))

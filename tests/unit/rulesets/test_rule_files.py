import re
import tomllib

import pytest
from jsonschema import Draft202012Validator

import kaluki
from helpers import NO_JOKER_ACES, ROOT, house
from kaluki.protocol.schemas import SCHEMAS
from kaluki.rulesets.library import export, load, restore, shipped_names

VALIDATOR = Draft202012Validator(SCHEMAS["rules"]())


def clause(requires, more=""):
    return f'[clause.mine]\nsays = "Mine."\nrequires = """{requires}"""\n{more}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[opening]\ncuont = 'sum'",
            r"house.toml:4: `opening.cuont`.*Did you mean `opening.count`",
        ),
        ("[opening]\ncount = 'summ'", r"house.toml:4: .*Did you mean `sum`"),
        ("[opening]\npoints = '40'", r"house.toml:4: .*whole number from 0 to 300"),
        ("[opening]\npoints = true", "whole number"),
        ("[set]\nrepeat_suits = 1", "not true or false"),
        ("[opening]\ncount = sum", r"house.toml:4: .*Words need quotes"),
        ("[opening]\ncount = “sum”", "straight quotes"),
        ("titel = 'x'", "Did you mean `title`"),
        ("[opening]\ncount = { defualt = 'sum' }", "Did you mean `default`"),
        ("[opening]\ncount = { value = 'sum', source = 'x' }", r"not a \[source\]"),
        (clause("siez > 3"), r"house.toml:3: `clause.mine`.*Did you mean `size`"),
        (clause("size >"), "cannot be read"),
        (clause("size + 1"), "a number, where a yes-or-no test is needed"),
        (clause("kind == 'rum'"), "Did you mean `run`"),
        (clause("size / 2 > 1"), "not allowed"),
        (clause("size * jokers > 1"), "multiplies two facts"),
        (clause("__import__('os').system('true')"), "not allowed"),
        (clause("size.__class__ == 1"), "no fact or setting"),
        (clause("not " * 40 + "ace_low"), "nested deeper"),
        (clause("size > 1 and " * 100 + "true"), "limit of 1000"),
        (clause("true", "refusal = '{size.__class__}'"), "cannot be filled in"),
        (clause("true", "scope = 'mled'"), "Did you mean `meld`"),
        ("[clause.run-suit]\nsays = 'x'\nrequires = 'true'", "cannot be replaced"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested deeper"),
        ("a." * 50_000 + "a = 1", "nested deeper"),
        ("#" * 200_001, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(kaluki.InputError, match=message):
        load(house(tmp_path, text))


def test_a_loop_of_extends_is_shown(tmp_path):
    house(tmp_path, "", extends="house.toml", name="other.toml")
    with pytest.raises(
        kaluki.InputError, match=r"house.toml extends other.toml extends house.toml"
    ):
        load(house(tmp_path, "", extends="other.toml"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_as_editors_save_it(tmp_path, encoding, newline):
    text = (
        '\nFormat = 1\nextends = "Classic"\ntitle = "Chez Zoë"\n\n[Opening]\nCount\u00a0= "Sum"\n'
    )
    (tmp_path / "h.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    rules = kaluki.rules(tmp_path / "h.toml")
    assert (rules.title, rules["opening.count"]) == ("Chez Zoë", "sum")


def test_an_overlay_settles_what_it_sets_and_keeps_the_rest(tmp_path):
    rules = load(house(tmp_path, "[opening]\ncount = 'single'"))
    assert kaluki.opening("KS KH JK / 3D 4D 5D", rules).depends_on == ()
    assert rules.choices["opening.points"].source == load("classic").source
    assert load("british").choices["opening.count"].at == "section on coming down"


def test_a_house_clause_needs_no_python(tmp_path):
    path = house(tmp_path, NO_JOKER_ACES)
    assert kaluki.meld("QH KH JK", path).readings == ("JK=JH QH KH",)
    assert (
        kaluki.ask({"op": "best", "rules": path, "hand": "AH AS JK 2C", "opened": True})["laid"]
        == 0
    )
    assert kaluki.meld("AH AS JK", restore(export(load(path)))).broken == ("no-joker-aces",)


def test_another_board_is_a_new_file(tmp_path):
    path = house(tmp_path, '[board]\ncompartments = ["pair: QD KD", "poker", "kitty"]', "caliente")
    request = {"op": "stops", "rules": path, "hands": "QD KD 2C / 5S", "leader": 0, "leads": "QD"}
    assert kaluki.ask(request)["claims"] == {"pair": 0}


def test_the_schema_of_rule_files_is_a_schema():
    Draft202012Validator.check_schema(VALIDATOR.schema)


@pytest.mark.parametrize("name", shipped_names())
def test_shipped_files_fit_the_schema_and_cite_or_explain_every_setting(name):
    VALIDATOR.validate(tomllib.loads((ROOT / "rules" / f"{name}.toml").read_text()))
    for key, choice in load(name).choices.items():
        assert choice.source or choice.why or choice.is_unset, key


def test_no_rule_set_is_named_in_python_logic():
    named = re.compile("[\"'](" + "|".join(shipped_names()) + ")[\"']")
    for path in (ROOT / "solver").rglob("*.py"):
        assert not named.search(re.sub(r'(?s)""".*?"""', "", path.read_text())), path

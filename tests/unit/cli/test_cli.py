import json
import subprocess
import sys

import pytest

from kaluki.cli import SECTIONS
from kaluki.protocol.pipe import LONGEST_LINE

KALUKI = [sys.executable, "-m", "kaluki"]


@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("meld QH KH AH --rules classic", 0, "10 + 10 + 11 = 31"),
        ("meld AH 2H 3H --rules classic", 1, "an ace is only high"),
        ("meld AH 2H 3H", 0, "classic, british, kalooki-40: Not a meld."),
        ("meld 5H 5H 7H", 1, "from 5H to 5H"),
        ("meld 5H 6H JK --rules classic", 0, "7H or 4H"),
        ("meld AH 2H 3H --rules classic --with run.ace=either", 0, "worth 16"),
        ("meld 5H 6H 7H --use penalty.joker=50", 2, "A setting is changed by `--with`"),
        ("meld 5H 6H 7H --rules whist", 2, "Choose from `classic`"),
        ("mistake short-opening after-the-hand", 2, "`--noticed after-the-hand`"),
        ("mistake short-opening --rules british", 0, "noticed at once"),
        ("meld 5H 6H 7X", 2, "`7X` is not a card"),
        ("meld 5H 6H 7H --rules clasic", 2, "Did you mean `classic`"),
        ("meld 5H 6H 7H --with run.aec=low", 2, "Did you mean `run.ace`"),
        ("meld 5H 6H 7H --rules caliente", 2, "a question for Kaluki"),
        ("poker 2H 5H 9H JH KH / 4C 5D 6S 7C 8D --rules classic", 2, "a question for Caliente"),
        ("poker 2H 5H 9H JH KH / 4C 5D 6S 7C 8D", 0, "Player 1 wins: flush"),
        ("lead 5H --hands '5H 6H 2D / 7H 3C 9D' --rules caliente", 0, "Player 2 leads next"),
        ("add 7H to 5H 6H JK --rules classic", 1, "Our assumption"),
        ("swap 9H in 9C 9D JK", 0, "both missing suits"),
        ("hand 6H 9C 9D 2S --opened --table '5H JK 7H' --rules british", 0, "Swap 6H for a joker"),
        ("rules", 0, "jamaican"),
        ("rules british", 0, "opening.count = sum  [stated by an edited copy of kalooki.co.uk ("),
        ("mled", 2, "Did you mean `meld`"),
    ],
)
def test_command(kaluki, command, status, words):
    result = kaluki(command)
    assert (result.exit_code, words in result.output) == (status, True), result.output
    assert "\x1b" not in result.output


@pytest.mark.parametrize("name", [name for section in SECTIONS.values() for name in section])
def test_help_has_an_example(kaluki, name):
    assert kaluki(f"{name} --help").output.count("kaluki ") >= 2


def test_json_output_is_only_json_even_for_an_error(kaluki):
    assert json.loads(kaluki("meld QH KH AH --rules classic --json").output)["value"] == 31
    assert json.loads(kaluki("meld QX --json").output)["error"]["code"] == "bad-card"


def test_a_ruling_imports_neither_z3_nor_sphinx():
    command = [sys.executable, "-X", "importtime", *KALUKI[1:], "meld", "5H", "6H", "7H"]
    imported = {
        line.split("|")[-1].strip()
        for line in subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    }
    assert "kaluki.cards" in imported
    assert not imported & {"z3", "sphinx", "rich", "platformdirs", "markupsafe"}


def test_the_pipe_answers_each_line_at_once_and_survives_bad_ones():
    good = b'{"id": 7, "op": "meld", "rules": "classic", "cards": ["5H", "6H", "7H"]}'
    bad = {
        b"{": "bad-json",
        b"\xff\xfe": "bad-json",
        b'{"id": NaN}': "bad-json",
        b"[" * 100_000: "bad-json",
        b"[]": "bad-request",
        b'{"op": "fly"}': "unknown-op",
        b'{"op": "meld", "rules": "classic", "cards": [5]}': "bad-request",
        b'{"op": "meld", "rules": "classic", "cards": ["5H"], "orderd": true}': "bad-request",
        b"x" * (3 * LONGEST_LINE): "too-large",
    }
    with subprocess.Popen(
        [*KALUKI, "oracle"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as oracle:

        def ask(line):
            oracle.stdin.write(line + b"\r\n")
            oracle.stdin.flush()
            return json.loads(oracle.stdout.readline())

        assert ask(b"\xef\xbb\xbf" + good)["id"] == 7
        for line, code in bad.items():
            assert ask(line)["error"]["code"] == code
            assert ask(good)["value"] == 18
    assert oracle.returncode == 0

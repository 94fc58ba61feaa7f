"""Every word of a sheet, a record or a row of cards gets a role, or a question that names it."""

import pytest

import kaluki
from kaluki.card_reading import read_cards
from kaluki.cards import spell
from kaluki.errors import InputError
from written import document, refereed


def bo_has(words):
    return kaluki.score(document("scores", f"hand: Ann out; Bo {words}", "classic", "Ann, Bo"))


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("a joker and a king", 25),
        ("a joker a king", 25),
        ("an ace, a ten and a 5 of hearts", 26),
        ("A K Q", 31),
        ("a k q", 31),
        ("A, joker", 26),
        ("A 5", 16),
        ("2 jokers", 30),
        ("two kings and 3 fives", 35),
        ("2 kings and a 3", 23),
        ("2 K's", 20),
        ("two Ks", 20),
        ("2 x K, 3x5", 35),
        ("1 joker", 15),
        ("2 + Ks", 12),
        ("2, JK", 17),
        ("2 K Q 7", 29),
        ("7 9", 16),
        ("7, 9", 16),
        ("5s 3s", 8),
        ("5H; 6H", 11),
    ],
)
def test_the_cards_left(words, points):
    assert bo_has(words).scores == (0, points)


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("3 5s", "is `3 5s` 3 x five, or the three and the five of spades"),
        ("2 Ks", r"is `2 Ks` 2 x king, or the two and the king of spades.*`2 \+ Ks`"),
        ("QH 2 Js", "is `2 Js` 2 x jack"),
        ("2 JK", "is `2 JK` 2 x joker, or the two and the joker"),
        ("2 K", "is `2 K` 2 x king, or the two and the king"),
        ("a 5", "is `a 5` 16 points, or 5 points"),
        ("A joker", "is `A joker` 26 points, or 15 points"),
        ("7; 9", "is `9` one of Bo's cards, or somebody else's score"),
        ("7; Jack 9", "is `Jack 9` one of Bo's cards"),
        ("kings", "`kings` is not a card"),
        ("7 points 9", "`points` is not a card"),
    ],
)
def test_cards_left_that_can_be_read_two_ways(words, question):
    with pytest.raises(InputError, match=f"line 5: .*{question}"):
        bo_has(words)


@pytest.mark.parametrize(
    "lines",
    [
        "hand #1: Ann out; Bo 7",
        "Round #1 Ann out, Bo 7 # the first",
        "Runde #1: Ann out; Bo 7",
        "Runde 1 Ann 0 Bo 7",
        "R1 Ann out, Bo lost 7",
        "#1 Ann out; Bo 7",
        "#1: Ann out; Bo 7",
        "Rd 1: Ann out; Bo 7\nTotal points: Ann 0, Bo 7",
        "#1 was the best\nhand: Ann out; Bo 7 #2 of the night",
    ],
)
def test_a_sign_before_a_number_is_no_comment(lines):
    for top in ("", "players: Ann, Bo\n"):
        assert kaluki.score(top + lines, "classic").scores == (0, 7)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann ou; Bo 7\nAnn out; Bo 9", "line 1: is `Ann ou; Bo 7` a title"),
        ("uses: one-joker\nplayers: Ann, Bo\nhand: Ann out; Bo 9", "line 1: is `uses: .* a title"),
        ("hand: Ann out; Bo 7; Pot 15", "line 1: is `Pot` a player"),
        ("Ann out, Bo 7, 9", "is `9` one of Bo's cards"),
        ("Ann out; Bo 7\nBo fined 25, Dan 10", "line 2: is `Dan 10` a comment"),
        ("Ann out; Bo 7\nBo fined 25 for peeking and 10 for talking", "line 2: is `and 10 for"),
    ],
)
def test_no_part_of_a_sheet_is_passed_over(text, question):
    with pytest.raises(InputError, match=question):
        kaluki.score(text, "classic")


def test_a_closing_hand_has_no_bets():
    with pytest.raises(InputError, match="`bet 2 won JH` cannot be read"):
        kaluki.score("players: Ann, Bo\nclosing: Ann bet 2 won JH", "caliente")


@pytest.mark.parametrize("number", ["#{} ", "# {} ", "#{}. ", "#{}: ", "{}) "])
def test_moves_may_be_numbered(number):
    moves = ["Ann: draw", "Ann: discard 2C", "Bo: draw", "Cy: draw"]
    reply = refereed(" | ".join(number.format(n) + move for n, move in enumerate(moves, 1)))
    assert (reply["legal"], reply["moves"], reply["line"]) == (False, 3, 8)


def test_a_comment_may_still_start_with_a_number():
    body = "#1 of the night | deal #1: a quick one | Ann: draw #2 | # 2 Ann draws a joker"
    assert refereed(body)["moves"] == 1


def test_a_meld_may_be_named_by_its_number_or_its_rank():
    table = "opened: Ann | table Bo: 5H 6H 7H / QC QD QH | Ann: draw | Ann: add QS to "
    melds = [refereed(table + meld)["position"]["table"] for meld in ("2", "#2", "the queens")]
    assert melds[0] == melds[1] == melds[2]


@pytest.mark.parametrize("body", ["", "# Ann: draw", "deal", "hand Ann: 5H 6H", "seed: 7"])
def test_a_record_with_no_move_is_never_legal(kaluki, tmp_path, body):
    assert refereed(body)["legal"] is None
    (tmp_path / "f.txt").write_text(document("record", body))
    shown = kaluki("referee f.txt")
    assert (shown.exit_code, "legal" in shown.output) == (2, False)


@pytest.mark.parametrize(
    ("rules", "body", "question"),
    [
        ("british", "Ann picks up 7H | Ann: discard 2C", "line 5: did 7H come from the stock"),
        ("british", "Ann: draw | Ann lays KS KH KD 3D 4D 5D", "line 6: is .* one meld, or 2"),
        (
            "jamaican",
            "round 2 | Ann: draw | Ann: meld KS KH KD / 5S 5H 5D / 2C 3C 4C 5C | Ann: discard 9C",
            "line 5: is `round 2` played to contract 2",
        ),
        ("classic", "table Bo: KS KH KD 3D 4D 5D | Ann: draw", "line 5: is .* one meld, or 2"),
        (
            "classic",
            "Ann: draw | Ann: meld 2S 3S 4S | taken back, Ann fined 25",
            "line 7: is `fined 25` a comment",
        ),
    ],
)
def test_a_record_is_not_called_illegal_on_one_of_two_readings(rules, body, question):
    with pytest.raises(InputError, match=question):
        refereed(body, rules)


def test_square_brackets_make_one_meld():
    assert refereed("Ann: draw | Ann: meld [KS KH KD 3D 4D 5D]")["line"] == 6
    assert not kaluki.opening("[KS KH KD 3D 4D 5D]", "british")


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Ann: drw\nAnn: discard 2C\nBo: draw", "line 1: is `Ann: drw` a title"),
        ("Ann is already down\nAnn: draw\nBo: draw", "line 1: is `Ann is already down` a title"),
        ("KH is showing\nAnn: draw\nBo: draw", "line 1: is `KH is showing` a title"),
        ("Ann draws\nShe discards 2C\nBo draws", "line 2: `She` is not a player"),
        ("Ann draws\nAnn quickly discards 2C\nBo draws", "line 2: `quickly` is not a move"),
        ("draw\nAnn: discard 2C\nBo: draw", "line 1: is `draw` a title"),
        ("Ann: draw\nAnne: discard 2C\nBo: draw", "is `Ann.?` another player, or a slip"),
    ],
)
def test_a_slip_in_a_record_is_no_title_and_no_new_player(text, question):
    with pytest.raises(InputError, match=question):
        kaluki.referee(text, "classic")


@pytest.mark.parametrize("top", ["", "players: Ann, Bo\n"])
def test_a_record_may_start_with_who_deals(top):
    record = f"{top}Ann deals\nFirst Bo draws, discards 2C\nThen Ann draws"
    assert kaluki.referee(record, "classic").legal


@pytest.mark.parametrize(
    "melds",
    [
        *(f"KS KH joker{gap}3D 4D 5D" for gap in (" plus ", " + ", ", ", "; ", " and ", " & ")),
        "KS, KH, joker + 3D, 4D, 5D",
        "KS, KH, JK, 3D, 4D, 5D",
        "(KS KH JK) (3D 4D 5D)",
        "KS KH JK (3D 4D 5D)",
        "KS, KH and a joker, and the 3, 4 and 5 of diamonds",
    ],
)
def test_melds_are_parted_alike_in_a_question_and_in_a_record(melds):
    assert kaluki.opening(melds, "british").value == 42
    assert refereed(f"Ann: draw | Ann: meld {melds} | Ann: discard 2C", "british")["legal"]


@pytest.mark.parametrize("melds", ["KS KH KD 3D 4D 5D", "5H 6H 7H, 8H 9H 10H"])
def test_one_meld_or_two(melds):
    with pytest.raises(InputError, match=r"one meld, or 2\? Write `\[.*\]`, or `.* / .*`"):
        kaluki.opening(melds, "british")


def test_one_hand_or_two():
    with pytest.raises(InputError, match="one hand, or 2"):
        kaluki.poker("AH AD AC 4S 4H, KS KC KD QC QS", "caliente")
    assert kaluki.poker("AH AD AC, 4S 4H 9C / KS KC KD QC QS", "caliente").winners == (0,)


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("5H 6H joker as 7H", "5H 6H JK=7H"),
        ("KS KH a joker as a king", "KS KH JK=K"),
        ("jk as kh 7d", "JK AS KH 7D"),
        ("A, joker, 3 of hearts", "AH JK 3H"),
        ("A joker 3 of hearts", "AH JK 3H"),
        ("A king of spades", "KS"),
        ("a 5H and a JK", "5H JK"),
    ],
)
def test_an_article_and_an_ace_are_told_apart(typed, spelled):
    assert spell(read_cards(typed)) == spelled


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("A 2 of spades", "`AS 2S`, or `2S`"),
        ("5h 6h jk as 7h", "`5H 6H JK AS 7H`, or `5H 6H JK=7H`"),
        ("a 2h 3h", "which suit is the ace"),
        ("kings queens jacks", "`kings` is not a card"),
    ],
)
def test_a_word_that_may_be_a_card_gets_a_question(typed, question):
    with pytest.raises(InputError, match=question):
        read_cards(typed)

import pytest

from kaluki.card_reading import read_cards
from kaluki.cards import NAMES, UNSEEN, spell
from kaluki.errors import InputError


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("th,qs ,  2c", "10H QS 2C"),
        ("10♥️ Q♤ k♦︎", "10H QS KD"),
        ("5♥6♥7♥", "5H 6H 7H"),
        ("Queen of Spades, ten of hearts 7 of C", "QS 10H 7C"),
        ("ace spades", "AS"),
        ("joker Jk = 7h JOKER=ten", "JK JK=7H JK=10"),
        ("🂡🂽🃞🃏", "AS QH KC JK"),
        ("7H-8H-9H", "7H 8H 9H"),
        ("KH – KS – Joker", "KH KS JK"),
        ("♠5 ♠6, ♥10", "5S 6S 10H"),
        ("S5 h10", "5S 10H"),
        ("4s5sJK7s", "4S 5S JK 7S"),
        ("6, 7, 8 of hearts", "6H 7H 8H"),
        ("A, 2, joker and 4 of clubs, 5 of hearts", "AC 2C JK 4C 5H"),
        ("the 2 of clubs & a king of spades + a joker.", "2C KS JK"),
        ("5H joker (6H) 7H", "5H JK=6H 7H"),
        ("JK=7 7 of hearts", "JK=7 7H"),
    ],
)
def test_cards_as_people_type_them(typed, spelled):
    assert spell(read_cards(typed)) == spelled


def test_every_spelling_reads_back():
    assert all(read_cards(name) == (card,) for card, name in NAMES.items() if card != UNSEEN)


@pytest.mark.parametrize(
    "typed", ["1H", "11S", "5X", "5", "H", "JK=", "JK=JK", "5H=6H", "🂬", "5H6"]
)
def test_an_unreadable_card_is_named_with_an_example(typed):
    with pytest.raises(InputError, match="10H") as error:
        read_cards(f"2C {typed}")
    assert f"`{typed}`" in str(error.value)


def test_a_lone_j_is_not_guessed():
    with pytest.raises(InputError, match="jack or a joker"):
        read_cards("J")


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ("K-K-Joker", "which suit is the king"),
        ("6 7 8H", "which suit is the six"),
        ("5H-8H", "those two cards, or every card from 5H to 8H"),
        ("5-8 of hearts", "those two cards, or every card from 5H to 8H"),
    ],
)
def test_what_could_be_read_two_ways_gets_a_question(typed, question):
    with pytest.raises(InputError, match=question):
        read_cards(typed)

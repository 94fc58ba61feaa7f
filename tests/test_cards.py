import pytest

from kaluki.cards import NAMES, UNSEEN, read_cards, spell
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
    ],
)
def test_cards_as_people_type_them(typed, spelled):
    assert spell(read_cards(typed)) == spelled


def test_every_spelling_reads_back():
    assert all(read_cards(name) == (card,) for card, name in NAMES.items() if card != UNSEEN)


@pytest.mark.parametrize(
    "typed", ["1H", "11S", "5X", "5", "H", "JK=", "JK=JK", "5H=6H", "🂬", "5H6H"]
)
def test_an_unreadable_card_is_named_with_an_example(typed):
    with pytest.raises(InputError, match="10H") as error:
        read_cards(f"2C {typed}")
    assert f"`{typed}`" in str(error.value)


def test_a_lone_j_is_not_guessed():
    with pytest.raises(InputError, match="jack or a joker"):
        read_cards("J")

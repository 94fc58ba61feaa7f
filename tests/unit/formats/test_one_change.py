"""Change one word, cell, row or column of a good file: it is read rightly, or refused there.

Each file is written from a seeded evening whose totals are known without any reader.
"""

import re
from random import Random

import pytest

import kaluki
from kaluki.card_reading import read_cards
from kaluki.cards import DECK, JOKER, NAMES, spoken
from kaluki.errors import InputError

SEEDS = range(100)
PLAYERS = ["Ann", "Bo", "Cy", "Di"]
STRANGERS = ["xyzzy", "Paid", "Pot", "Dan", "oops!", "4O", "½"]
POINTS = {"ace": 11, "king": 10, "queen": 10, "nine": 9, "five": 5}
LONG_MATCH = {"match.limit": 5000}


def evening(chance):
    """Return the players and each hand's points, which are no ranks and no running totals."""
    players, hands = PLAYERS[: chance.randint(2, 4)], []
    for number in range(chance.randint(3, 6)):
        hands.append([chance.randint(*(11, 59) if number else (60, 90)) for _ in players])
        hands[-1][number % len(players)] = 0
    return players, hands


def totals(players, hands):
    return dict(zip(players, map(sum, zip(*hands, strict=True)), strict=True))


def outcome(text, rules="classic", changes=LONG_MATCH):
    """Return the totals by name, or else the line of the refusal and its words."""
    try:
        reply = kaluki.ask({"op": "sheet", "sheet": text, "rules": rules, "with": changes})
    except InputError as error:
        return error.line, str(error)
    if not reply["legal"]:
        return reply["line"], " ".join(reply["details"])
    return dict(zip(reply["players"], reply.get("scores") or reply["coins"], strict=True))


def assert_right_or_refused(found, right, lines, text, words=()):
    """A refusal points there if it names one of the lines, or one of the words."""
    if isinstance(found, dict):
        assert found in right, text
    else:
        assert found[0] in lines or any(word in found[1] for word in words), (found, text)


def good_grid(chance, players, hands):
    """Return rows of cells, with a column of labels and perhaps notes and totals."""
    label = chance.choice(["{}", "Hand {}", "{}.", "#{}"])
    rows = [[chance.choice(["Hand", "Rd", "Runde", "Mano", ""]), *players]]
    for number, hand in enumerate(hands, 1):
        cells = (str(points) if points else chance.choice(["0", "out"]) for points in hand)
        rows.append([label.format(number), *cells])
    if chance.random() < 0.5:
        sums = map(str, totals(players, hands).values())
        rows.append([chance.choice(["Total", "Total points", "Summe"]), *sums])
    if chance.random() < 0.5:
        rows[0].append(chance.choice(["Notes", "Bemerkung", ""]))
        for number, row in enumerate(rows[1:]):
            row.append("slow start" if number == 0 else chance.choice(["", "good hand"]))
    return rows


def changed_grid(chance, rows, players, hands, separator, is_sideways):
    """Change the rows in place. Return the right totals, and the row and column of the change."""
    right = [totals(players, hands)]
    row, column = chance.randrange(1, len(rows)), chance.randrange(len(rows[0]))
    numbers = [str(chance.choice([0, 15, 20, 25])) for _ in rows[0]]
    unheaded = [""] if separator != " " else []  # Between spaces, a blank heading leaves no trace.
    match chance.choice(["insert", "drop", "relabel"]), chance.choice(["cell", "row", "column"]):
        case "insert", "cell":
            rows[row].insert(column, chance.choice([*STRANGERS, "25"]))
        case "drop", "cell":
            rows[row][column : column + 1] = [""] if is_sideways else []
        case "relabel", "cell":
            rows[row][column] = chance.choice(STRANGERS)
        case "insert", "row":
            cells = chance.choice([numbers[: len(players)], []])
            rows.insert(row := row + 1, [chance.choice(STRANGERS), *cells])
        case "drop", "row":
            del rows[row]
            right = [totals(players, [*hands[: row - 1], *hands[row:]])]
            return right, None, 0
        case "relabel", "row":
            rows[row][0] = chance.choice([*STRANGERS, ""])
        case "insert", "column":
            heading = chance.choice(["Pot", "Stake", "Geber", *unheaded])
            for at, cells in enumerate(rows):
                cell = chance.choice(players if heading == "Geber" else ["15", "20", "25"])
                cells.insert(column, cell if at else heading)
            return right, 0, column
        case "drop", "column":
            gone, *_ = [cells.pop(column) for cells in rows]
            return [{k: v for k, v in right[0].items() if k != gone}], None, None
        case "relabel", "column":
            old, rows[0][column] = rows[0][column], chance.choice(["xyzzy", "Pot", *unheaded])
            return [{rows[0][column] if k == old else k: v for k, v in right[0].items()}], 0, column
    return right, row, column


def written(rows, separator, is_sideways):
    if is_sideways:
        width = max(map(len, rows))
        rows = zip(*([*row, *[""] * (width - len(row))] for row in rows), strict=True)
    if separator == " ":
        return "\n".join(" ".join(f"{cell:8}" for cell in row) for row in rows)
    return "\n".join(separator.join(row) for row in rows)


@pytest.mark.parametrize(
    ("separator", "is_sideways"), [(",", False), (";", False), ("\t", True), (" ", False)]
)
def test_a_grid(separator, is_sideways):
    for seed in SEEDS:
        chance = Random(f"{separator}{seed}")
        players, hands = evening(chance)
        rows = good_grid(chance, players, hands)
        good = written(rows, separator, is_sideways)
        assert outcome(good) == totals(players, hands), good
        right, row, _ = changed_grid(chance, rows, players, hands, separator, is_sideways)
        text = written(rows, separator, is_sideways)
        # What is dropped has no place. A change to a column may show in any row of it.
        is_anywhere = row in (None, 0) or is_sideways
        lines = range(len(text.splitlines()) + 1) if is_anywhere else [1, row + 1]
        about_all = ["or running totals?"]
        assert_right_or_refused(outcome(text), right, lines, f"{seed}:\n{text}", about_all)


def changed_words(chance, lines, first, strangers=STRANGERS):
    """Return the text with one word changed on one line, that line's number, and the words."""
    at = chance.randrange(first, len(lines))
    words = re.findall(r"[^\s;:,]+|[;:,]", lines[at])
    place = chance.choice([i for i, word in enumerate(words) if word not in ";:,"])
    old, new = words[place], chance.choice(strangers)
    words[place : place + 1] = chance.choice([[new, old], [old, new], [], [new]])
    changed = re.sub(r" ([;:,])", r"\1", " ".join(words))
    return "\n".join([*lines[:at], changed, *lines[at + 1 :]]), at + 1, old, changed


def in_words(chance, points):
    """Write points as they are, or as the words for some cards with the rest added."""
    if not points:
        return chance.choice(["out", "goes out", "0"]), 0
    if chance.random() < 0.6:
        return chance.choice(["{}", "{} points", "has {}"]).format(points), points
    cards = chance.sample(sorted(POINTS), 2)
    said = " and ".join(f"{'an' if card == 'ace' else 'a'} {card}" for card in cards)
    return said, sum(map(POINTS.get, cards))


@pytest.mark.parametrize("top", [["players: {}"], ["Friday night"]])
def test_a_sheet_of_lines(top):
    for seed in SEEDS:
        chance = Random(f"{top}{seed}")
        players, hands = evening(chance)
        lines = [line.format(", ".join(players)) for line in top]
        for number, hand in enumerate(hands, 1):
            said, hand[:] = zip(*(in_words(chance, points) for points in hand), strict=True)
            entries = chance.choice(["; ", ", "]).join(map("{} {}".format, players, said))
            lines.append(chance.choice(["hand: ", f"Hand #{number}: ", ""]) + entries)
        lines.append(f"fine: {players[1]} 25")
        right = totals(players, [*hands, [25 * (seat == 1) for seat in range(len(players))]])
        assert outcome("\n".join(lines)) == right, lines
        text, line, old, changed = changed_words(chance, lines, 1, [*STRANGERS, "35"])
        # Where a card is dropped, or another number stands for the points, the sheet says so.
        swing = -POINTS.get(old, 0) if not old.isdigit() else 35 - int(old)
        swing = 35 - 0 if old == "out" else swing
        rights = [right, *({**right, name: right[name] + swing} for name in players)]
        named = [*players, *changed.split()] if line == 2 and "players" not in top[0] else ()
        assert_right_or_refused(outcome(text), rights, [line], f"{seed}:\n{text}", named)


def test_a_sheet_of_rounds():
    lines = [
        "players: Ann, Bo, Cy",
        "round: Ann out bet 2 won poker; Bo 3 bet 2; Cy 5 won 10H",
        "Ann 4 cards left, Bo went out and took the poker, Cy 1",
        "fine: Bo 2",
    ]
    right = outcome("\n".join(lines), "caliente", {})
    assert sum(right.values()) < 300
    for seed in SEEDS:
        text, line, _, _ = changed_words(Random(seed), lines, 1, ["xyzzy", "Paid", "Dan", "4O"])
        assert_right_or_refused(outcome(text, "caliente", {}), [right], [line], f"{seed}:\n{text}")


RECORDS = {
    "british": [
        "players: Ann, Bo",
        "hand Ann: KS KH JK 3D 4D 5D 6H 2C 9S",
        "table Bo: 5H JK 7H / QC QD QS",
        "discards: 4C",
        "#1 Ann draws from the stock",
        "#2 Ann lays KS KH JK plus 3D 4D 5D",
        "#3 Ann throws away the 2 of clubs",
        "#4 Bo picks up 9H",
        "#5 Bo: add QH to 2, then discards 8S",
        "Bo is fined 25",
    ],
    "caliente": [
        "players: Ann, Bo",
        "hand Ann: QH KH 2C 3C 9D",
        "hand Bo: 5S 9S 4C 7D 8H",
        "Ann bets 2 coins",
        "Bo: call",
        "Ann leads the queen of hearts",
        "Ann: lead 2C",
    ],
}


@pytest.mark.parametrize("rules", RECORDS)
def test_a_record(rules):
    def ruled(text):
        try:
            reply = kaluki.ask({"op": "referee", "record": text, "rules": rules, "explain": False})
        except InputError as error:
            return error.line, str(error)
        return reply["position"] if reply["legal"] else (reply["line"], reply["summary"])

    right = ruled("\n".join(RECORDS[rules]))
    assert isinstance(right, dict), right
    for seed in SEEDS:
        text, line, old, changed = changed_words(Random(seed), RECORDS[rules], 1)
        is_another_record = not set(changed.split()) & set(STRANGERS) and (
            old in NAMES.values() or old in ("Ann", "Bo")
        )
        if not is_another_record:  # With a whole card dropped, it tells of other play.
            assert_right_or_refused(
                ruled(text), [right], [line], f"{seed}:\n{text}", ["Bo's hand", "Ann's hand"]
            )


def test_a_row_of_cards():
    for seed in SEEDS:
        chance = Random(seed)
        cards = chance.sample([*DECK, JOKER], chance.randint(2, 5))
        forms = [NAMES.get, lambda c: NAMES[c].lower(), spoken, lambda c: f"the {spoken(c)}"]
        row = chance.choice([" ", ", ", " and "]).join(chance.choice(forms)(c) for c in cards)
        assert read_cards(row) == tuple(cards), row
        text, _, old, changed = changed_words(chance, [row], 0, [*STRANGERS, "the", "and"])
        # A word that is a whole card may have been dropped or replaced.
        rights = [cards, *([c for c in cards if c != card] for card in cards if _is(old, card))]
        try:
            assert list(read_cards(text)) in rights, f"{seed}: {row} -> {text}"
        except InputError as error:
            quoted = re.findall("`(.*?)`", error.message)
            assert quoted and quoted[0] in changed, f"{seed}: {text}: {error}"


def _is(word, card):
    return word.upper() == NAMES[card] or word == spoken(card)

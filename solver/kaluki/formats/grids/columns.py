"""Give each column of a grid its role: a player's, their totals, the hands' labels, or notes.

What a column holds counts for more than its heading, which may be in any language.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, compress, pairwise
from typing import Literal, NamedTuple

from kaluki.errors import Question, quote
from kaluki.formats import labels
from kaluki.formats.grids.cells import (
    Column,
    is_a_name,
    is_a_score,
    is_blank,
    marks_a_winner,
    number_in,
)
from kaluki.formats.names import find_seat, seat_of
from kaluki.games.rummy.scores.possible_scores import largest_hand, possible_sums
from kaluki.rulesets.ruleset import RuleSet

_Role = Literal["player", "totals", "numbers", "text", "notes", "unclear"]
_KIND_OF_FIGURE = re.compile(r"(?i)(.+?)(?:'s)? \(?(points|pts|score|total)\)?")
_ENOUGH_HANDS = 3  # So many hands make a pattern in a column more than chance.


class Columns(NamedTuple):
    players: dict[str, Column]
    totals: dict[str, Column]  # A player may have a column of running totals too.
    numbers: Column | None  # It counts the hands.
    labels: list[Column]  # They are the others that stand before the players.
    after: list[Column]  # They hold words, and stand after a player.
    notes: list[str]  # They say how the columns were read.


def sort_columns(columns: Sequence[Column], rules: RuleSet, listed: Sequence[str]) -> Columns:
    """Return the columns by role. If any players are `listed`, no other column is a player's."""
    scored = [any(map(is_a_score, row)) for row in zip(*(c.cells for c in columns), strict=True)]
    played = [c._replace(cells=[*compress(c.cells, scored)]) for c in columns]
    roles: list[_Role] = []
    for i in range(len(played)):
        roles.append(_role(played, i, roles, rules, listed))
    names = [_name_over(column, listed) for column in played]
    found = Columns({}, {}, None, [], [], [])
    for i, (column, name) in enumerate(zip(columns, names, strict=True)):
        role = roles[i]
        if role in ("player", "unclear") and find_seat(listed, name) is None:
            role = _role_among(played, i, roles, rules, listed)
            if listed and role == "notes" and any(column.cells):
                found.notes.append(f"Only the players are scored, and not {_called(column)}.")
        if role == "player" and find_seat([*found.players], name) is not None:
            raise column.line.error(f"{quote(name)} has two columns")
        if role == "player":
            found.players[name] = column
        elif role == "totals":
            found.totals[name if name in found.players else [*found.players][-1]] = column
        elif role == "numbers" and not found.numbers:
            found = found._replace(numbers=column)
        elif not found.players:
            found.labels.append(column)
        elif role == "text" or labels.is_over_words(name):
            found.after.append(column)
    return found


def _name_over(column: Column, listed: Sequence[str]) -> str:
    """Return the heading, with `Ann points` and `Ann total` cut down to `Ann`."""
    figure = _KIND_OF_FIGURE.fullmatch(column.heading)
    is_whole = not figure or find_seat(listed, column.heading) is not None
    return figure[1] if figure and not is_whole and is_a_name(figure[1]) else column.heading


def _role(
    columns: Sequence[Column],
    i: int,
    before: Sequence[_Role],
    rules: RuleSet,
    listed: Sequence[str],
) -> _Role:
    """Return a column's role, as far as it and the columns before it tell."""
    column, name = columns[i], _name_over(columns[i], listed)
    if before and before[-1] == "player" and _holds_totals(columns, i, listed):
        return "totals"
    if find_seat(listed, name) is not None:
        return "player"
    if labels.is_over_hands(name):
        return "numbers" if any(map(labels.hand_number, column.cells)) else "text"
    if labels.is_over_notes(name) or labels.is_total(name):
        return "notes"
    if role := _role_by_counting(column, rules, is_first="player" not in before):
        return role
    filled = [cell for cell in column.cells if not is_blank(cell)]
    headings = [each.heading for each in columns]
    words = [c for c in filled if not is_a_score(c) or find_seat(headings, c) is not None]
    scores = len(filled) - len(words)
    if any(number_in(cell) is not None for cell in filled):
        if scores < len(words) and "player" in before:
            return "text"
        return "player" if scores > len(words) and is_a_name(name) else "unclear"
    losses = [cell for cell in filled if cell not in words and not marks_a_winner(cell)]
    if not words or len(losses) > len(words):
        return "player" if is_a_name(name) else "text"
    # In the only hand, a word under a name may be a score that is spelled out.
    is_spelled_out = len(column.cells) == 1 and "player" in before and filled[0].isalpha()
    is_mistaken = is_spelled_out and is_a_name(name) and find_seat(headings, filled[0]) is None
    return "unclear" if is_mistaken else "text"


def _holds_totals(columns: Sequence[Column], i: int, listed: Sequence[str]) -> bool:
    """Tell whether a column has the running totals of the player before it."""
    player, column = columns[i - 1], columns[i]
    figure = _KIND_OF_FIGURE.fullmatch(column.heading)
    if figure and labels.is_total(figure[2]) and figure[1] == _name_over(player, listed):
        return True
    is_repeated = [each.heading for each in columns].count(column.heading) > 1
    if labels.is_total(column.heading):
        return is_repeated
    running = accumulate(number_in(cell) or 0 for cell in player.cells)
    written = [(cell, total) for cell, total in zip(column.cells, running, strict=True) if cell]
    adds_up = bool(written) and all(number_in(cell) == total for cell, total in written)
    return adds_up and (is_repeated or not column.heading)


def _role_by_counting(column: Column, rules: RuleSet, is_first: bool) -> _Role | None:
    """Return a role for a column that counts 1, 2, 3, or nearly does."""
    counted = [found for cell in column.cells if (found := labels.hand_number(cell))]
    others = (cell for cell in column.cells if not labels.hand_number(cell))
    numbers = [number for _, number in counted]
    if not counted or any(map(marks_a_winner, filter(is_a_score, others))):
        return None
    if all(word for word, _ in counted):
        return "numbers" if is_first else None
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    counts = set(steps) <= {1}
    if counts and (len(numbers) >= _ENOUGH_HANDS or numbers == [1, 2]):
        return "numbers"
    if not is_first:
        return None
    if not column.heading:
        is_in_order = min(steps, default=1) >= 0 and (steps or numbers[0] <= 1)
        return "numbers" if is_in_order else "unclear"
    if numbers == [1] and not _could_be_left_with_one(rules):
        return "numbers"
    in_place = sum(number - place in (0, 1) for place, number in enumerate(numbers, 1))
    mostly_counts = 2 * in_place > len(numbers) or 2 * steps.count(1) > max(len(steps), 2)
    return "unclear" if mostly_counts or numbers[0] == 1 else None


def _losers_score(rules: RuleSet) -> bool:
    return "score.method" in rules.choices and rules["score.method"] == "losers"


def _could_be_left_with_one(rules: RuleSet) -> bool:
    return "score.method" not in rules.choices or 1 in possible_sums(rules, largest_hand(rules, 1))


def _role_among(
    columns: Sequence[Column], i: int, roles: Sequence[_Role], rules: RuleSet, listed: Sequence[str]
) -> _Role:
    """Settle whether a column is a player's, by comparing it with the other players' columns."""
    column, name = columns[i], _name_over(columns[i], listed)
    others = [c for at, c in enumerate(columns) if at != i and roles[at] == "player"]
    if listed:
        names = [_name_over(other, listed) for other in others]
        if any(find_seat(names, player) is None for player in listed) and any(column.cells):
            with column.line.place:
                seat_of(listed, name)
        return "notes"
    hands = [
        (cell, rest)
        for cell, *rest in zip(column.cells, *(other.cells for other in others), strict=True)
        if sum(map(is_a_score, (cell, *rest))) >= max(1, len(rest) - 1)
    ]
    wins = sum(marks_a_winner(cell) and not any(map(marks_a_winner, rest)) for cell, rest in hands)
    is_never_scored = all(number_in(c) is None and marks_a_winner(c) for c in column.cells)
    if is_never_scored and hands and others[1:] and not wins and _losers_score(rules):
        return "notes"
    is_last = "player" not in roles[i + 1 :]
    is_suspect = labels.names_other_figures(name) or (is_last and _follows_a_pattern(hands))
    if roles[i] == "unclear" or (is_suspect and not wins):
        raise _player_or_not(columns, i, roles)
    return "player"


def _follows_a_pattern(hands: Sequence[tuple[str, Sequence[str]]]) -> bool:
    """Tell whether a column's cells are all alike, or are each the sum of the others."""
    numbers = [number_in(cell) for cell, _ in hands]
    sums = [sum(number_in(cell) or 0 for cell in rest) for _, rest in hands]
    has_enough = len(hands) >= _ENOUGH_HANDS and all(numbers) and len(hands[0][1]) > 1
    return has_enough and (len(set(numbers)) == 1 or numbers == sums)


def _called(column: Column) -> str:
    if column.heading:
        return quote(column.heading)
    return f"column {column.number}" if column.number else f"line {column.line.number}"


def _player_or_not(columns: Sequence[Column], i: int, roles: Sequence[_Role]) -> Question:
    column = columns[i]
    if not is_a_name(column.heading):
        problem = f"does {_called(column)} hold a player's points, or something else?"
        hint = "Head it with the player's name, or with `notes`."
        return column.line.question(problem, hint)
    names = {
        at: _name_over(c, ()) for at, c in enumerate(columns) if roles[at] == "player" or at == i
    }
    everybody, others = [*names.values()], [name for at, name in names.items() if at != i]
    other = "the hand's number" if roles[i] == "unclear" and min(names) == i else "something else"
    problem = f"is {_called(column)} a player, or {other}?"
    lines = " or ".join(f"`players: {', '.join(each)}`" for each in (everybody, others))
    hint = f"Above the grid, write {lines}. Or give the names with --players."
    answers = {"A player": {"players": everybody}, "Not a player": {"players": others}}
    return Question(problem, hint, answers).put_at(column.line.where)

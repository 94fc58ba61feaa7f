"""Give each column of a grid its role: a player's, their totals, the hands' labels, or notes.

What a column holds counts for more than its heading, which may be in any language.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, compress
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
from kaluki.formats.grids.counting import counting
from kaluki.formats.names import find_seat, seat_of
from kaluki.games.rummy.scores.possible_scores import largest_hand, possible_sums
from kaluki.rulesets.ruleset import RuleSet

_Role = Literal["player", "totals", "numbers", "words", "aside", "unclear"]
_KIND_OF_FIGURE = re.compile(r"(?i)(.+?)(?:'s)? \(?(?:points|pts|score|(total|sum|cum|running))\)?")
_ONCE_EACH = "Give each player one column, or one row, with a cell for each hand."
_ENOUGH_HANDS = 3  # A pattern that holds for this many hands is not put down to chance.


class Columns(NamedTuple):
    players: dict[str, Column]
    totals: dict[str, Column]  # A player may have a column of running totals too.
    labels: list[Column]  # These count the hands, or else stand before the players.
    words_after: list[Column]  # These hold words, and stand after a player.
    notes: list[str]  # They say how the columns were read.


def sort_columns(columns: Sequence[Column], rules: RuleSet, listed: Sequence[str]) -> Columns:
    """Return the columns by role. If any players are `listed`, no other column is a player's."""
    scored = [any(map(is_a_score, row)) for row in zip(*(c.cells for c in columns), strict=True)]
    played = [c._replace(cells=[*compress(c.cells, scored)]) for c in columns]
    roles: list[_Role] = []
    for _ in played:
        roles.append(_role_of_the_next(played, roles, rules, listed))
    found, numbering = Columns({}, {}, [], [], []), []
    for i, (column, role) in enumerate(zip(columns, roles, strict=True)):
        name = _name_over(column, listed)
        if role in ("player", "unclear") and find_seat(listed, name) is None:
            role = _role_among(played, i, roles, rules, listed)
            if role != "player" and any(column.cells):
                found.notes.append(f"Only the players are scored, and not {_called(column)}.")
        if role == "player":
            if find_seat([*found.players], name) is not None:
                raise column.line.error(f"{quote(name)} is in this grid twice", _ONCE_EACH)
            found.players[name] = column
        elif role == "totals":
            owner = name if name in found.players else _name_over(columns[i - 1], listed)
            found.totals.update({owner: column} if owner in found.players else {})
        elif role == "numbers":
            numbering.append(column)
        elif not found.players:
            found.labels.append(column)
        elif role == "words":
            found.words_after.append(column)
    # Of two columns that count, such as games and hands, the later counts the hands.
    return found._replace(labels=[*reversed(numbering), *found.labels])


def _name_over(column: Column, listed: Sequence[str]) -> str:
    """Return the heading, with `Ann points` and `Ann total` cut down to `Ann`."""
    figure = _KIND_OF_FIGURE.fullmatch(column.heading)
    is_whole = not figure or find_seat(listed, column.heading) is not None
    return figure[1] if figure and not is_whole and is_a_name(figure[1]) else column.heading


def _role_of_the_next(
    columns: Sequence[Column], before: Sequence[_Role], rules: RuleSet, listed: Sequence[str]
) -> _Role:
    """Return a first guess at the next column's role, given the roles of those `before` it."""
    column, name = columns[len(before)], _name_over(columns[len(before)], listed)
    if _holds_totals(columns, before, listed):
        return "totals"
    if find_seat(listed, name) is not None:
        return "player"
    if labels.is_over_hands(name):
        return "numbers" if any(map(labels.hand_number, column.cells)) else "words"
    if labels.is_over_asides(name) or labels.is_total(name):
        return "words" if labels.is_over_notes(name) else "aside"
    match counting(column, could_be_first="player" not in before and "numbers" not in before):
        case "counts":
            return "numbers"
        case "one" if not (name and _could_be_left_with_one(rules)):
            return "numbers"
        case "one" | "nearly":
            return "unclear"
    return _role_by_its_cells(column, name, [each.heading for each in columns], "player" in before)


def _role_by_its_cells(
    column: Column, name: str, headings: Sequence[str], is_after_a_player: bool
) -> _Role:
    filled = [cell for cell in column.cells if not is_blank(cell)]
    words = [c for c in filled if not is_a_score(c) or find_seat(headings, c) is not None]
    scores = [cell for cell in filled if is_a_score(cell) and find_seat(headings, cell) is None]
    if any(number_in(cell) is not None for cell in scores):
        if len(scores) < len(words) and is_after_a_player:
            return "words"
        return "player" if len(scores) > len(words) and is_a_name(name) else "unclear"
    if not is_a_name(name):
        return "words"
    if not words or sum(not marks_a_winner(cell) for cell in scores) > len(words):
        return "player"
    # In the only hand, one word under a name may be a score that is spelled out.
    is_one_word = len(column.cells) == 1 and words[0].isalpha() and words[0] not in headings
    return "unclear" if is_one_word and is_after_a_player else "words"


def _holds_totals(
    columns: Sequence[Column], before: Sequence[_Role], listed: Sequence[str]
) -> bool:
    """Tell whether the next column has the running totals of a player before it."""
    column, players = columns[len(before)], compress(columns, (role == "player" for role in before))
    figure = _KIND_OF_FIGURE.fullmatch(column.heading)
    if figure and figure[2] and any(_name_over(each, listed) == figure[1] for each in players):
        return True
    if "player" not in before[-1:]:
        return False
    is_repeated = [each.heading for each in columns].count(column.heading) > 1
    if labels.is_total(column.heading):
        return is_repeated
    running = accumulate(number_in(cell) or 0 for cell in columns[len(before) - 1].cells)
    written = [(cell, total) for cell, total in zip(column.cells, running, strict=True) if cell]
    adds_up = bool(written) and all(number_in(cell) == total for cell, total in written)
    return adds_up and (is_repeated or not column.heading)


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
        return "aside"
    hands = [
        (cell, rest)
        for cell, *rest in zip(column.cells, *(other.cells for other in others), strict=True)
        if sum(map(is_a_score, (cell, *rest))) >= max(1, len(rest) - 1)
    ]
    wins = sum(marks_a_winner(cell) and not any(map(marks_a_winner, rest)) for cell, rest in hands)
    is_never_scored = all(number_in(c) is None and marks_a_winner(c) for c in column.cells)
    if is_never_scored and hands and others[1:] and not wins and _losers_score(rules):
        return "aside"
    is_last = "player" not in roles[i + 1 :] and len(others) > 1
    is_the_sum = is_last and hands[1:] and all(_is_the_sum(*hand) for hand in hands)
    if is_the_sum and len(others) > 2 and len(hands) >= _ENOUGH_HANDS:
        return "aside"
    is_constant = is_last and len({cell for cell, _ in hands}) == 1 and not is_never_scored
    has_enough = len(hands) >= _ENOUGH_HANDS
    follows_a_pattern = (is_the_sum and (has_enough or len(others) > 2)) or (
        is_constant and has_enough
    )
    has_another_meaning = labels.names_other_figures(name) or labels.names_a_contract(name)
    if roles[i] == "unclear" or (not wins and (has_another_meaning or follows_a_pattern)):
        raise _player_or_not(columns, i, roles)
    return "player"


def _is_the_sum(cell: str, others: Sequence[str]) -> bool:
    return 0 != number_in(cell) == sum(number_in(other) or 0 for other in others)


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
    everybody, others = (
        [*dict.fromkeys(names.values())],
        [n for n in names.values() if n != names[i]],
    )
    other = "the hand's number" if roles[i] == "unclear" and min(names) == i else "something else"
    problem = f"is {_called(column)} a player, or {other}?"
    lines = " or ".join(f"`players: {', '.join(each)}`" for each in (everybody, others))
    hint = f"Above the grid, write {lines}. Or give the names with --players."
    answers = {"A player": {"players": everybody}, "Not a player": {"players": others}}
    return Question(problem, hint, answers).put_at(column.line.where)

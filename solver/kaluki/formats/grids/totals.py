"""Find the rows of a grid that hold the totals so far, though no label says so."""

from collections import Counter
from collections.abc import Sequence

from kaluki.formats.grids.cells import Cut
from kaluki.formats.grids.grid import GridRow

_HAND_OR_TOTALS = "is this row another hand, or the totals so far?"
_LABEL_IT = "Label it `total`, or give each hand its number."


def with_totals_found(rows: Sequence[GridRow], cut: Cut, is_declared: bool) -> list[GridRow]:
    """Compare each unnumbered hand with the sums of the rows above it."""
    hands = [row for row in rows if row.role == "hand"]
    is_numbered = any(row.hand_number is not None for row in hands)
    ruled_off = hands[-1] if hands and _is_ruled_off(hands[-1].line.number, cut) else None
    sums, hands_above, found = Counter[str](), 0, []
    for row in rows:
        if row.role == "hand" and hands_above and row.hand_number is None:
            numbers = Counter(row.numbers)
            matching = sum(1 for name, total in sums.items() if total and numbers[name] == total)
            is_set_apart = is_numbered or row.label != hands[0].label
            # One hand may be scored twice running, and one player's sum may be a hand's points.
            is_by_chance = matching == 1 or (hands_above == 1 and not _totals_follow_each(hands))
            has_no_winner = len(row.cells) == len(sums) and not row.marks_its_winner
            if matching and numbers == sums:
                if is_set_apart or has_no_winner or not is_by_chance:
                    row = row._replace(role="totals")
                elif not is_declared:
                    row = row.asking(_HAND_OR_TOTALS, _LABEL_IT)
            elif not row.label and ((is_numbered and matching) or row is ruled_off):
                row = row.asking(_HAND_OR_TOTALS, _LABEL_IT)
        if row.role in ("hand", "fined"):
            sums.update(row.numbers)
            hands_above += row.role == "hand"
        found.append(row)
    return found


def _totals_follow_each(hands: Sequence[GridRow]) -> bool:
    """Tell whether the fourth of these rows is the sum of the second and the third."""
    if len(hands) < 4:
        return False
    _, totals, hand, later = (Counter(row.numbers) for row in hands[:4])
    totals.update(hand)
    return totals == later


def _is_ruled_off(line: int, cut: Cut) -> bool:
    """Tell whether a row is the only one after the first that has a ruled line over it."""
    return [row.line.number for row in cut.rows[1:] if row.is_under_a_rule] == [line]

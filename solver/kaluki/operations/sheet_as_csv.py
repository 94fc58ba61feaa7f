"""Write a score sheet as CSV."""

import csv
import io

from kaluki.operations.scores import Totals


def _as_text(cell: str) -> str:
    """Quote a cell that starts like a formula, which a spreadsheet would run."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def as_csv(totals: Totals) -> str:
    """Write the sheet. No heading is a bare name, so none is taken for a number or a date."""
    text = io.StringIO()
    writer = csv.writer(text)
    pairs = [_as_text(f"{name} {kind}") for name in totals.players for kind in ("points", "total")]
    writer.writerow(["Entry", *pairs, "Notes"])
    flags = totals.flags_by_row()
    for at, (row, entry) in enumerate(zip(totals.rows, totals.entries, strict=True)):
        seats = enumerate(zip(row["points"], row["totals"], strict=True))
        numbers = [
            "" if seat in row.get("away", ()) else each for seat, pair in seats for each in pair
        ]
        writer.writerow([entry, *numbers, _as_text(" ".join(flags.get(at, ())))])
    return text.getvalue()

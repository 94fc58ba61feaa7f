"""Draw the parts that the score keeper's forms and its sheet share."""

from collections.abc import Iterable

from kaluki.operations.services.sheet import Sheet
from kaluki.operations.stops.score import NightTotals
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Attribute, Html, tag

_LETTERS_THAT_FIT = 4


def short_name(name: str, everybody: Iterable[str]) -> str:
    """Cut the start of a name if another name shares it, so that narrow columns still differ.

    >>> names = ["Grandma Rose", "Grandma Ruth", "Christine", "Christopher", "Chris", "Bo"]
    >>> [short_name(name, names) for name in names]
    ['G…Rose', 'G…Ruth', 'C…ine', 'C…opher', 'Chris', 'Bo']
    """
    others = [other for other in everybody if other != name]
    starts = (name[:size] for size in range(len(name), 0, -1))
    shared = next((each for each in starts if any(o.startswith(each) for o in others)), "")
    if len(shared) < _LETTERS_THAT_FIT or shared == name:
        return name
    return f"{name[0]}…{name[shared.rfind(' ') + 1 or len(shared) :].strip()}"


def playing(sheet: Sheet) -> dict[int, str]:
    """Return the names of those who are dealt in next, by seat."""
    totals, gone = sheet.totals, {*sheet.totals.out, *sheet.totals.away}
    if isinstance(totals, NightTotals) and not totals.is_over:
        gone.update(totals.broke)
    return {seat: name for seat, name in enumerate(totals.players) if seat not in gone}


def number(name: str, value: object = None, **more: str) -> Html:
    text = str(value or "")
    return tag("input", name=name, value=text, inputmode="numeric", autocomplete="off", **more)


def filler(label: str, fields: list[str], value: str, name: str, is_unique: bool = False) -> Html:
    """Draw a button that writes a value into some fields. A unique value is erased elsewhere."""
    data: dict[str, Attribute] = {"data_fields": " ".join(fields), "data_unique": is_unique}
    return button(label, "fill", value, "small.quiet", aria_label=name, data_repeats=True, **data)

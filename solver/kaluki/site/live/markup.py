"""Build HTML in which text is escaped and cards are drawn."""

import re
from collections.abc import Callable, Iterable, Mapping
from html import escape

from kaluki.card_reading import read_card
from kaluki.cards import (
    JOKER,
    RANKS,
    SUIT_SYMBOLS,
    UNSEEN,
    has_suit,
    is_red,
    is_wild,
    rank_of,
    spoken,
    suit_of,
)

_RANK = r"(?:10|[2-9AJQK])"
_CARD = rf"(?:JK(?:={_RANK}[CDHS]?)?|{_RANK}[CDHS])(?![\w=])"
_ROW = re.compile(rf"(?<![\w=])({_CARD}(?: {_CARD})*[.,:?]?)")


class Html(str):
    """This markup is safe as it stands. Any other string is escaped."""

    def __html__(self) -> str:
        """Tell Jinja not to escape this string."""
        return self


Content = str | int | None | Iterable["Content"]


def join(content: Content) -> Html:
    if isinstance(content, str | int):
        return content if isinstance(content, Html) else Html(escape(str(content)))
    return Html("".join(map(join, content or ())))


def tag(name: str, /, *content: Content, **attributes: str | int | bool | None) -> Html:
    """Build an element, escaping its text. `name` may carry classes.

    >>> tag("p.note", "<b>", data_n=1)
    '<p data-n="1" class="note">&lt;b&gt;</p>'
    """
    element, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    closing = "" if element in ("input", "link") else f"</{element}>"
    return Html(f"<{element}{pairs}>{join(content)}{closing}")


def suit_symbol(suit: int) -> str:
    """Return a suit's symbol, with the mark that keeps a phone from drawing it as an emoji."""
    return SUIT_SYMBOLS[suit] + "\ufe0e"


def card(name: str) -> Html:
    each = UNSEEN if name == "?" else read_card(name)
    rank = RANKS[rank_of(each) - 1] if rank_of(each) else ""
    suit = suit_symbol(suit_of(each)) if has_suit(each) else ""
    if each == UNSEEN:
        kind, face = "back", []
    elif is_wild(each):
        kind, face = "joker", [tag("b", "★"), tag("i", "JK" if each == JOKER else rank + suit)]
    else:
        kind, face = "red" if is_red(each) else "black", [tag("b", rank), tag("i", suit)]
    return tag(f"span.card.{kind}", face, role="img", aria_label=spoken(each))


def row(cards: Iterable[str]) -> Html:
    return tag("span.cards", map(card, cards))


def prose(text: str) -> Html:
    """Escape a sentence, and draw the cards that it names."""
    return join(_drawn(part) if i % 2 else part for i, part in enumerate(_ROW.split(text)))


def prose_among(players: Iterable[str]) -> Callable[[str], Html]:
    """Return `prose`, or else `join` if a player's name could be taken for a card, as JK could."""
    return join if any(map(_ROW.search, players)) else prose


def coded(text: str) -> Html:
    """Escape a sentence, and set what it has in backticks as code.

    >>> coded("Is `a < b`?")
    'Is <code>a &lt; b</code>?'
    """
    return join(tag("code", part) if i % 2 else part for i, part in enumerate(text.split("`")))


def _drawn(part: str) -> Html:
    cards = part.rstrip(".,:?")
    *most, last = cards.split()
    last_with_punctuation = tag("span.tied", card(last), part[len(cards) :])
    return tag("span.cards", map(card, most), last_with_punctuation)


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], label: str) -> Html:
    head = tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings)))
    lines = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    return tag(
        "div.scroll",
        tag("table.grid", head, tag("tbody", lines)),
        tabindex=0,
        role="region",
        aria_label=label,
    )


def button(
    label: Content, action: str, value: str = "", classes: str = "", **more: str | int
) -> Html:
    return tag(
        f"button.{classes}", label, type="button", data_action=action, data_value=value, **more
    )


def select(name: str, options: Mapping[str, str], chosen: str, **more: str) -> Html:
    listed = (tag("option", label, value=v, selected=v == chosen) for v, label in options.items())
    return tag("select", listed, name=name, **more)


def typed_in(name: str, value: str, *, lines: int = 0, **more: str | int) -> Html:
    """Draw a field for text that a phone must not correct, such as a formula."""
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false", **more}
    if lines:
        return tag("textarea", "\n", value, name=name, rows=lines, **plain)
    return tag("input", name=name, value=value, **plain)

"""Build HTML in which text is escaped and cards are drawn."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from kaluki import cards
from kaluki.card_reading import read_card

_RANK = r"(?:10|[2-9AJQK])"
_CARD = rf"(?:JK(?:={_RANK}[CDHS]?)?|{_RANK}[CDHS])(?![\w=])"
_ROW = re.compile(rf"(?<![\w=])({_CARD}(?: {_CARD})*[.,:?]?)")

Html = Markup  # `Html` goes into a page as it is, and any other string is escaped.
Content = str | int | None | Iterable["Content"]
Attribute = str | int | None  # True writes only the attribute's name. False and None omit it.


def join(*content: Content) -> Html:
    return Html(_escaped(content))


def _escaped(content: Content) -> str:
    if isinstance(content, str | int):
        return escape(content)
    return "".join(map(_escaped, content or ()))


def tag(name: str, /, *content: Content, **attributes: Attribute) -> Html:
    """Build an element, escaping its text. `name` may carry classes.

    >>> tag("p.note", "<b>", data_n=1)
    Markup('<p data-n="1" class="note">&lt;b&gt;</p>')
    """
    element, *classes = name.split(".")
    attributes["class"] = " ".join(filter(None, classes)) or None
    pairs = "".join(
        f' {key.replace("_", "-")}="{escape("" if value is True else str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    closing = "" if element in ("input", "link") else f"</{element}>"
    return Html(f"<{element}{pairs}>{_escaped(content)}{closing}")


def _suit_symbol(suit: int) -> str:
    """Return a suit's symbol, with the mark that keeps a phone from drawing it as an emoji."""
    return cards.SUIT_SYMBOLS[suit] + "\ufe0e"


def card(name: str) -> Html:
    each = cards.UNSEEN if name == "?" else read_card(name)
    rank = cards.RANKS[cards.rank_of(each) - 1] if cards.rank_of(each) else ""
    suit = _suit_symbol(cards.suit_of(each)) if cards.has_suit(each) else ""
    if each == cards.UNSEEN:
        kind, face = "back", []
    elif cards.is_wild(each):
        stands_for = "JK" if each == cards.JOKER else rank + suit
        kind, face = "joker", [tag("b", "★"), tag("i", stands_for)]
    else:
        kind, face = "red" if cards.is_red(each) else "black", [tag("b", rank), tag("i", suit)]
    return tag(f"span.card.{kind}", face, role="img", aria_label=cards.spoken(each))


def row(names: Iterable[str]) -> Html:
    return tag("span.cards", map(card, names))


def prose(text: str) -> Html:
    """Escape a sentence, and draw the cards that it names."""
    return join(_drawn(part) if i % 2 else part for i, part in enumerate(_ROW.split(text)))


def prose_among(players: Iterable[str]) -> Callable[[str], Html]:
    """Return `prose`, or else `join` if a player's name could be taken for a card, as JK could."""
    return join if any(map(_ROW.search, players)) else prose


def coded(text: str) -> Html:
    """Escape a sentence, and show any text between backticks as code.

    >>> coded("Is `a < b`?")
    Markup('Is <code>a &lt; b</code>?')
    """
    return join(tag("code", part) if i % 2 else part for i, part in enumerate(text.split("`")))


def _drawn(part: str) -> Html:
    names = part.rstrip(".,:?")
    *most, last = names.split()
    last_with_punctuation = tag("span.tied", card(last), part[len(names) :])
    return tag("span.cards", map(card, most), last_with_punctuation)


def table(headings: Iterable[Content], rows: Iterable[Iterable[Content]], label: str) -> Html:
    lines = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest))
        for first, *rest in rows
    )
    return table_of((tag("th", heading, scope="col") for heading in headings), lines, label)


def table_of(heading_cells: Iterable[Html], lines: Iterable[Html], label: str) -> Html:
    """Draw a table that scrolls sideways, from cells and rows that are drawn already."""
    grid = tag("table.grid", tag("thead", tag("tr", heading_cells)), tag("tbody", lines))
    return tag("div.scroll", grid, tabindex=0, role="region", aria_label=label)


def bullets(items: Iterable[Content], classes: str = "") -> Html:
    return tag(f"ul.{classes}", (tag("li", item) for item in items))


def fold(classes: str, heading: Content, /, *content: Content, **more: Attribute) -> Html:
    """Draw a heading that unfolds its content when it is tapped."""
    return tag(f"details.{classes}", tag("summary", heading), content, **more)

"""Draw the forms of the score keeper. Each names the kind of line that `entering` makes of it."""

from collections.abc import Iterator, Sequence

from kaluki.formats.sheets.entries import Entry, Hand, Round
from kaluki.formats.sheets.writing import said_in_hand
from kaluki.games.rummy.scores.hand_score import looks_at, needs_the_cards
from kaluki.games.stops.sequences import board, can_be_shared
from kaluki.operations.services.sheet import Sheet
from kaluki.operations.stops.score import NightTotals
from kaluki.rulesets.structures import KITTY, POKER
from kaluki.site.live import positions
from kaluki.site.live.markup import Content, Html, button, select, tag
from kaluki.site.live.scoring.entering import KALUKI, OUT

_NO_HAND = Hand(winner=None, left=None)
_NO_ROUND = Round(winner=None, left=None, won={}, bets=None, passes=None, closing=False)


def _form(id: str, kind: str, *content: Content, line: int = 0) -> Html:
    return tag("form", content, id=id, data_action="enter", data_value=kind, data_line=line)


def _submit(label: str, *others: Html) -> Html:
    return tag("p.actions", tag("button", label, type="submit"), others)


def _playing(sheet: Sheet) -> dict[int, str]:
    totals, gone = sheet.totals, {*sheet.totals.out, *sheet.totals.away}
    if isinstance(totals, NightTotals) and not totals.is_over:
        gone.update(totals.broke)
    return {seat: name for seat, name in enumerate(totals.players) if seat not in gone}


def _number(name: str, value: object = None, **more: str) -> Html:
    text = str(value or "")
    return tag("input", name=name, value=text, inputmode="numeric", autocomplete="off", **more)


def _flag(name: str, label: str, is_on: bool) -> Html:
    return tag("label.flag", tag("input", type="checkbox", name=name, checked=is_on), label)


def _mark(seat: int, name: str, word: str) -> Html:
    label = f"{name}: {word}"
    return button(word.capitalize(), "mark", word, "small.quiet", data_seat=seat, aria_label=label)


def _hand_fields(sheet: Sheet, hand: Hand) -> Iterator[Html]:
    rules = sheet.rules
    asks_opened = looks_at(rules, "opened") or bool(hand.unopened)
    asks_round = looks_at(rules, "round") and hand.round in (None, 1)
    what = "cards" if needs_the_cards(rules, True) else "points, or the cards,"
    yield tag("p.rule", f"Mark who went out. Enter the {what} that each of the others had left.")
    plain = hand._replace(unopened=(), round=None if asks_round else hand.round)
    for seat, name in _playing(sheet).items():
        field = _number(f"seat-{seat}", said_in_hand(plain, seat), data_cards="on request")
        cards = button("Cards", "cards", f"seat-{seat}", "small.quiet", aria_label=f"{name}: cards")
        marks = [_mark(seat, name, OUT), _mark(seat, name, KALUKI), cards]
        yield tag("div.entry.card-entry", tag("label", name, field), marks)
        if asks_opened:
            yield _flag(f"unopened-{seat}", f"{name} never opened", seat in hand.unopened)
    if asks_round:
        yield _flag("first_turn", "The winner went out in their first turn", hand.round == 1)


def _board_fields(sheet: Sheet, night: NightTotals, entry: Round) -> Iterator[Html]:
    """Draw the board, with a list of the players in each compartment that can be won."""
    rules, players, coins = sheet.rules, _playing(sheet), night.accounts["board"]
    choices = {"": "Nobody", **{str(seat): name for seat, name in players.items()}}
    lists, shared = {}, []
    for number, (name, _, label) in enumerate(board(rules)):
        if not coins[name] if entry.closing else name == KITTY:
            continue
        seats = entry.won.get(name, ())
        first, others = str(seats[0]) if seats else "", seats[1:]
        lists[name] = select(f"won-{number}", choices, first, aria_label=f"Who won {label}?")
        if can_be_shared(rules, name) and not entry.closing:
            boxes = (_flag(f"shared-{number}-{s}", who, s in others) for s, who in players.items())
            shared.append(tag("fieldset", tag("legend", f"Who else shared {label}?"), boxes))
    yield positions.board_of(rules, coins, lists)
    if shared:
        is_open = any(seats[1:] for seats in entry.won.values())
        yield tag("details.more", tag("summary", "A tie"), shared, open=is_open)


def _round_fields(sheet: Sheet, night: NightTotals, entry: Round) -> Iterator[Html]:
    rules = sheet.rules
    yield tag("p.rule", "Choose who won each compartment. The coins shown are before the ante.")
    yield from _board_fields(sheet, night, entry)
    yield tag("p.rule", "Mark who went out. The ante and the kitty are worked out for you.")
    columns = {"seat": ("Cards left", entry.left)}
    if POKER in night.accounts["board"]:
        columns["bet"] = "Bet", entry.bets
    if rules.matters("lead.pass_fee"):
        columns["passes"] = "Passes", entry.passes
    for seat, name in _playing(sheet).items():
        fields = []
        for column, (label, values) in columns.items():
            value: object = values[seat] if values else None
            if column == "seat" and seat == entry.winner:
                value = OUT
            field = _number(f"{column}-{seat}", value, aria_label=f"{name}: {label}")
            fields.append(tag("label", label, field))
        yield tag("fieldset.entry.round", tag("legend", name), fields, _mark(seat, name, OUT))


def _closing_fields(sheet: Sheet, night: NightTotals, entry: Round) -> Iterator[Html]:
    yield tag("p.rule", "Deal an open poker hand for each compartment that has coins. Who won it?")
    yield from _board_fields(sheet, night, entry)


def next_entry(sheet: Sheet) -> Html:
    if not isinstance(sheet.totals, NightTotals):
        return _form("hand", "hand", _hand_fields(sheet, _NO_HAND), _submit("Add the hand"))
    if sheet.totals.is_over:
        fields = _closing_fields(sheet, sheet.totals, _NO_ROUND._replace(closing=True))
        return _form("closing", "closing", fields, _submit("Add the closing hands"))
    fields = _round_fields(sheet, sheet.totals, _NO_ROUND)
    return _form("round", "round", fields, _submit("Add the round"))


def correction(before: Sheet, entry: Entry | None, line: int, text: str) -> Html:
    """Draw the form that corrects an entry. One with no form of its own is edited as text."""
    fields: Content
    match entry, before.totals:
        case Hand() as hand, _:
            kind, fields = "hand", _hand_fields(before, hand)
        case Round(closing=True) as closing, NightTotals() as night:
            kind, fields = "closing", _closing_fields(before, night, closing)
        case Round() as played, NightTotals() as night:
            kind, fields = "round", _round_fields(before, night, played)
        case _:
            field = tag("input", name="line", value=text, autocomplete="off")
            kind, fields = "written", tag("label.field", "The entry", field)
    others = (
        button("Remove it", "remove", str(line), "quiet"),
        button("Cancel", "cancel", "", "quiet"),
    )
    return _form(
        f"correct-{line}", kind, fields, _submit("Save the correction", *others), line=line
    )


def _player_list(players: dict[int, str], label: str) -> Html:
    choices = {str(seat): name for seat, name in players.items()}
    return tag("label.field", label, select("seat", choices, ""))


def _inline(id: str, fields: Sequence[Html], label: str) -> Html:
    return _form(id, id, tag("div.inline", fields, tag("button.quiet", label, type="submit")))


def other_entries(sheet: Sheet) -> Html:
    rules, players = sheet.rules, _playing(sheet)
    present = {s: name for s, name in enumerate(sheet.totals.players) if s not in sheet.totals.away}
    fine = [_player_list(present, "Who"), tag("label.field", "How much", _number("amount"))]
    name = tag("input", name="name", required=True, autocomplete="off")
    seating = [
        _inline("join", [tag("label.field", "Somebody joins", name)], "Seat them"),
        _inline("leave", [_player_list(players, "Somebody leaves")], "They leave"),
    ]
    if isinstance(sheet.totals, NightTotals):
        heading = "A fine, or somebody comes or goes"
        forms = [_inline("fine", fine, "Fine them"), *seating]
    else:
        heading = "A fine, a void hand, or somebody comes or goes"
        kind = tag("label.field", "What", select("kind", {"fine": "Fine", "bonus": "Bonus"}, ""))
        forms = [_inline("fine", [kind, *fine], "Add it"), *seating]
        if rules.matters("call.price") and rules["call.price"]:
            calls = [tag("label.field", who, _number(f"calls-{s}")) for s, who in players.items()]
            forms.append(_inline("calls", calls, "Add these calls"))
        forms.append(_inline("void", [], "The hand was void"))
    return tag("details.edge", tag("summary", heading), forms, id="other-entries")

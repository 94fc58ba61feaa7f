"""Draw the forms of the score keeper. Each names the kind of line that `entering` makes of it."""

from collections.abc import Iterator, Mapping, Sequence

from kaluki.formats.sheets.entries import Entry, Hand, Round
from kaluki.formats.sheets.writing import said_in_hand
from kaluki.games.rummy.scores.hand_score import looks_at, needs_the_cards, scores_without_a_winner
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.operations.rummy.score import MatchTotals
from kaluki.operations.services.sheet import Sheet
from kaluki.operations.stops.score import NightTotals
from kaluki.site.live.controls import button, checkbox, labelled, select, submit
from kaluki.site.live.markup import Attribute, Content, Html, fold, join, tag
from kaluki.site.live.scoring.entering import KALUKI, OUT
from kaluki.site.live.scoring.fields import filler, number, playing
from kaluki.site.live.scoring.round_form import closing_fields, round_fields

_NO_HAND = Hand(winner=None, left=None)
_NO_ROUND = Round(winner=None, left=None, won={}, bets=None, passes=None, closing=False)


def _form(id: str, kind: str, *content: Content, line: int = 0, before: int = 0) -> Html:
    """Draw a form whose entry takes the place of a `line`, goes `before` one, or else goes last."""
    place: dict[str, Attribute] = {"data_line": line, "data_before": before}
    return tag("form", content, id=id, data_action="enter", data_value=kind, **place)


def _hand_fields(sheet: Sheet, hand: Hand) -> Iterator[Html]:
    rules = sheet.latest_header.rules
    asks_opened = looks_at(rules, "opened") or bool(hand.unopened)
    asks_round = looks_at(rules, "round") and hand.round in (None, 1)
    what = "cards" if needs_the_cards(rules, True) else "points, or the cards,"
    yield tag("p.rule", f"Tap who went out. Enter the {what} that each of the others had left.")
    plain = hand._replace(unopened=(), round=None if asks_round else hand.round)
    for seat, name in playing(sheet).items():
        field = number(
            f"seat-{seat}", said_in_hand(plain, seat), data_cards="on request", enterkeyhint="next"
        )
        cards = button("Cards", "cards", f"seat-{seat}", "small.quiet", aria_label=f"{name}: cards")
        marks = (
            filler(word.capitalize(), [f"seat-{seat}"], word, f"{name}: {word}", is_unique=True)
            for word in (OUT, KALUKI)
        )
        yield tag("div.entry.card-entry", tag("label", tag("span", name), field), marks, cards)
        if asks_opened:
            is_unopened = seat in hand.unopened
            yield checkbox(f"{name} never opened", f"unopened-{seat}", checked=is_unopened)
    if scores_without_a_winner(rules):
        label = "The stock ran out, and nobody went out"
        yield checkbox(label, "no_winner", checked=hand.has_no_winner)
    if asks_round:
        label = "The winner went out in their first turn"
        yield checkbox(label, "first_turn", checked=hand.round == 1)


def next_entry(sheet: Sheet, before: int = 0) -> Html:
    """Draw the form of the next hand or round, or of a forgotten one that goes before a line."""
    totals, others = sheet.totals, [button("Cancel", "cancel", look="quiet")] if before else []
    if isinstance(totals, MatchTotals):
        asks = contract_for(sheet.latest_header.rules, totals.deal_number)
        terms = f": {asks}, with {asks.cards} cards" if asks.sets + asks.runs else ""
        heading = f"Hand {totals.deal_number}{terms}"
        kind, label, fields = "hand", "Add the hand", _hand_fields(sheet, _NO_HAND)
    elif isinstance(totals, NightTotals) and totals.is_over:
        heading, kind, label = "The night is over", "closing", "Add the closing hands"
        fields = closing_fields(sheet, totals, _NO_ROUND._replace(closing=True))
        others = others or [button("Share the board out instead", "enter", "share", "quiet")]
    else:
        assert isinstance(totals, NightTotals)
        heading, kind, label = f"Round {totals.rounds + 1}", "round", "Add the round"
        fields = round_fields(sheet, totals, _NO_ROUND)
    id = f"correct-before-{before}" if before else kind
    form = _form(id, kind, fields, submit(label, *others), before=before)
    return join(tag("h2", f"A forgotten entry. {heading}" if before else heading), form)


def correction(before: Sheet, entry: Entry | None, line: int, text: str, counts: bool) -> Html:
    """Draw the form that corrects an entry. One with no form of its own is edited as text."""
    fields: Content
    match entry, before.totals:
        case Hand() as hand, _:
            kind, fields = "hand", _hand_fields(before, hand)
        case Round(closing=True) as closing, NightTotals() as night:
            kind, fields = "closing", closing_fields(before, night, closing)
        case Round() as played, NightTotals() as night:
            kind, fields = "round", round_fields(before, night, played)
        case _:
            field = tag("input", name="line", value=text, autocomplete="off")
            kind, fields = "written", labelled("The entry", field)
    save = submit("Save the correction", button("Cancel", "cancel", look="quiet"))
    form = _form(f"correct-{line}", kind, fields, save, line=line)
    return join(form, _placing(line, counts))


def _placing(line: int, counts: bool) -> Html:
    """Draw the buttons that move an entry, put it aside, remove it or put a hand before it."""
    edits = {"earlier": "Move up", "later": "Move down"}
    edits |= {"aside": "Don't count it"} if counts else {"count": "Count it"}
    buttons = (on_a_line(label, edit, line) for edit, label in edits.items())
    insert = button("Put a hand before it", "correct", f"before-{line}", "small.quiet")
    return tag("p.actions", insert, buttons, on_a_line("Remove it", "remove", line))


def on_a_line(label: str, edit: str, line: int) -> Html:
    return button(label, "edit", edit, "small.quiet", data_line=line)


def _player_list(players: dict[int, str], label: str) -> Html:
    return labelled(label, select("seat", {str(seat): name for seat, name in players.items()}))


def _inline(id: str, fields: Sequence[Html], label: str) -> Html:
    return _form(id, id, tag("div.inline", fields, tag("button.quiet", label, type="submit")))


def other_entries(sheet: Sheet) -> Html:
    """Draw the forms of the rarer entries. Once play is over, only a fine or a bonus can follow."""
    rules, players, totals = sheet.latest_header.rules, playing(sheet), sheet.totals
    present = {seat: name for seat, name in enumerate(totals.players) if seat not in totals.away}
    fine = [_player_list(present, "Who"), labelled("How much", number("amount"))]
    if isinstance(totals, NightTotals):
        forms, heading = [_inline("fine", fine, "Fine them")], "A fine, or somebody comes or goes"
    else:
        kind = labelled("What", select("kind", {"fine": "Fine", "bonus": "Bonus"}))
        forms = [_inline("fine", [kind, *fine], "Add it")]
        heading = "A fine, a void hand, or somebody comes or goes"
    if _is_over(sheet):
        return fold("edge", "A fine", forms, id="other-entries")
    name = tag("input", name="name", required=True, autocomplete="off")
    forms.append(_inline("join", [labelled("Somebody joins", name)], "Seat them"))
    forms.append(_inline("leave", [_player_list(players, "Somebody leaves")], "They leave"))
    if isinstance(totals, MatchTotals):
        if rules.matters("call.price") and rules["call.price"]:
            calls = [labelled(who, number(f"calls-{s}")) for s, who in players.items()]
            forms.append(_inline("calls", calls, "Add these calls"))
        forms.append(_inline("void", [], "The hand was void"))
    end = button("End the night now, and settle up", "enter", "end", "quiet")
    return join(fold("edge", heading, forms, id="other-entries"), tag("p.actions", end))


def _is_over(sheet: Sheet) -> bool:
    totals = sheet.totals
    return totals.is_over if isinstance(totals, NightTotals) else bool(totals.winners)


def names_and_rules(players: Sequence[str], titles: Mapping[str, str]) -> Html:
    """Draw the forms that rename a player, and that ask about one of these other rule sets."""
    name = labelled("Is called", tag("input", name="name", required=True, autocomplete="off"))
    rename = _inline("rename", [_player_list(dict(enumerate(players)), "Who"), name], "Rename")
    rules = _inline("weigh", [labelled("Other rules", select("rules", titles))], "See what changes")
    return fold("edge", "Change a name, or the rules", rename, rules, id="names-and-rules")

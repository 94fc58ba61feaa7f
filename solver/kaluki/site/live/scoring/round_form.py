"""Draw the fields of a Caliente round: the board, the bet and the cards left, each set by a tap."""

from collections.abc import Iterator

from kaluki.formats.sheets.entries import Round
from kaluki.games.stops.bank import needs_cards_left
from kaluki.games.stops.sequences import board, can_be_shared, won_with
from kaluki.games.stops.spare import may_sell_spare
from kaluki.operations.services.sheet import Sheet
from kaluki.operations.stops.score import NightTotals
from kaluki.rulesets.structures import KITTY, POKER
from kaluki.site.live import positions
from kaluki.site.live.markup import Html, fold, tag
from kaluki.site.live.scoring.entering import OUT
from kaluki.site.live.scoring.fields import filler, number, playing, short_name

_CARDS_OFFERED, _BETS_OFFERED = range(1, 7), (1, 2, 3, 4, 5, 10)


def _board(sheet: Sheet, night: NightTotals, entry: Round) -> Html:
    """Draw the board with its coins, and a box for each player in each compartment to be won."""
    rules, players, coins = sheet.latest_header.rules, playing(sheet), night.next_board
    numbers = {each.name: place for place, each in enumerate(board(rules))}
    if entry.closing:
        coins = night.accounts["board"]
    choices = {}
    for name, _, label in board(rules):
        if not coins[name] if entry.closing else name == KITTY:
            continue
        brings = [] if entry.closing else won_with(rules, [name])
        boxes = []
        for seat, player in players.items():
            box = tag(
                "input",
                type="checkbox",
                name=f"won-{numbers[name]}-{seat}",
                checked=seat in entry.won.get(name, ()),
                aria_label=f"{player} won {label}",
                data_brings=" ".join(f"won-{numbers[each]}-{seat}" for each in brings) or None,
            )
            short = short_name(player, players.values())
            boxes.append(tag(f"label.seat-{seat}", box, tag("span", short)))
        is_for_one = entry.closing or not can_be_shared(rules, name)
        choices[name] = tag("div.winners", boxes, data_for_one=is_for_one)
    return positions.board_of(rules, coins, choices)


def round_fields(sheet: Sheet, night: NightTotals, entry: Round) -> Iterator[Html]:
    rules, players = sheet.latest_header.rules, playing(sheet)
    has_bets = POKER in night.next_board
    yield tag("p.rule", "Tap who won each compartment. The coins include this round's ante.")
    yield _board(sheet, night, entry)
    if has_bets:
        fields = [f"bet-{seat}" for seat in players]
        bets = (filler(str(n), fields, str(n), f"Everybody bet {n}") for n in _BETS_OFFERED)
        yield tag("p.taps", tag("span", "The bet"), bets)
    optional = "" if rules.part(needs_cards_left) else ", if you like"
    yield tag("p.rule", f"Tap who went out, and how many cards the others had left{optional}.")
    for seat, name in players.items():
        yield _player(seat, name, entry, has_bets)
    rare = {}
    if may_sell_spare(rules):
        rare["bought"] = "Paid for the spare", entry.bought
    if rules.matters("lead.pass_fee"):
        rare["passes"] = "Passes", entry.passes
    for column, (label, values) in rare.items():
        given = {seat: values[seat] if values else None for seat in players}
        boxes = (
            tag("label", name, number(f"{column}-{s}", given[s], aria_label=f"{name}: {label}"))
            for s, name in players.items()
        )
        yield fold("more", label, tag("div.entry", boxes), open=any(given.values()))


def _player(seat: int, name: str, entry: Round, has_bets: bool) -> Html:
    left, bet = f"seat-{seat}", f"bet-{seat}"
    held = OUT if seat == entry.winner else entry.left[seat] if entry.left else None
    betting = [
        tag(
            "label", "Bet", number(bet, entry.bets and entry.bets[seat], aria_label=f"{name}: bet")
        ),
        filler("No bet", [bet], "", f"{name}: no bet"),
    ]
    cards = [
        filler("Out", [left], OUT, f"{name}: out", is_unique=True),
        *(filler(str(n), [left], str(n), f"{name}: {n} left") for n in _CARDS_OFFERED),
        number(left, held, aria_label=f"{name}: cards left", placeholder="more"),
    ]
    named = tag("p.taps", tag("strong", name), betting if has_bets else None)
    return tag(f"div.player.seat-{seat}", named, tag("p.taps", cards))


def closing_fields(sheet: Sheet, night: NightTotals, entry: Round) -> Iterator[Html]:
    yield tag("p.rule", "Deal an open poker hand for each compartment that has coins. Who won it?")
    yield _board(sheet, night, entry)

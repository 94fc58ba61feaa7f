"""Read one Caliente round of a `score` request, and enter it in the bank."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from kaluki.cards import DECK, NAMES
from kaluki.errors import InputError, at
from kaluki.formats.compartments import compartment_number
from kaluki.formats.sheets.entries import End, Fine, Join, Leave, NewRules, Round
from kaluki.games.stops.bank import Bank, needs_cards_left
from kaluki.games.stops.sequences import board, can_be_shared, label_of, won_with
from kaluki.games.stops.spare import may_sell_spare
from kaluki.operations.fields import Flag, Json, Object, Whole, in_range, require_at_most
from kaluki.operations.requests import optional
from kaluki.operations.score_entries import SEATS, EntryField, each_seat, seat_in
from kaluki.operations.scores import by_seat, winner_among
from kaluki.rulesets.limits import MOST_COINS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import KITTY, POKER
from kaluki.wording import listed


def _read_round(data: Json) -> Round:
    won = optional(data, "won", Object()) or {}
    won = {name: SEATS.read(name, seats) for name, seats in won.items()}
    if optional(data, "closing", Flag()):
        return Round(winner=None, left=None, won=won, bets=None, passes=None, closing=True)
    return Round(
        winner=optional(data, "winner", Whole()),
        left=optional(data, "left", each_seat(Whole())),
        won=won,
        bets=optional(data, "bets", each_seat(Whole())),
        passes=optional(data, "passes", each_seat(Whole())),
        closing=False,
        dealer=optional(data, "dealer", Whole()),
        bought=optional(data, "bought", each_seat(Whole())),
    )


ENTRY = EntryField(Round._fields, _read_round)


def enter_shared(
    bank: Bank, players: tuple[str, ...], entry: Fine | Join | Leave | End | NewRules
) -> Bank:
    if isinstance(entry, End):
        return bank.end(entry.shares_the_board)
    if isinstance(entry, NewRules):
        return bank.under(entry.rules)
    seat = seat_in(entry, players)
    if isinstance(entry, Leave):
        return bank.leave(seat, players[seat])
    if isinstance(entry, Join):
        if entry.score is not None:
            raise InputError("a late player starts with the usual coins, so give no number")
        return bank.join(seat, players[seat])
    if seat in bank.away:
        raise InputError(_absence(bank, players, seat))
    return bank.fine(seat, -entry.amount if entry.is_bonus else entry.amount)


def _absence(bank: Bank, players: tuple[str, ...], seat: int) -> str:
    return f"{players[seat]} {'is not at the table' if seat in bank.away else 'has dropped out'}"


def impossible_in(bank: Bank, players: tuple[str, ...], entry: Round) -> Iterator[str]:
    """Yield why the compartments cannot have gone as the entry says."""
    rules, won = bank.rules, _winners_by_compartment(bank, entry)
    cards_of = {each.name: each.winners for each in rules.part(board)}
    holders: dict[int, tuple[int, str]] = {}
    for name, seats in won.items():
        label, who = label_of(rules, name), listed(players[seat] for seat in seats)
        groups = cards_of[name]
        if len(set(seats)) < len(seats):
            yield f"A player is given {label} twice."
        elif seats[1:] and (entry.closing or not can_be_shared(rules, name)):
            yield f"{who} cannot each win {label}."
        elif name == KITTY and not entry.closing and seats != [entry.winner]:
            yield f"{who} did not go out, and the kitty goes to the player who did."
        for card in groups[0] if len(groups) == 1 and not (entry.closing or seats[1:]) else ():
            seat, other = holders.setdefault(card, (seats[0], label))
            if seat != seats[0]:
                both = f"{players[seat]} wins {other} and {who} wins {label}"
                yield f"{both}, but only one of them can hold {NAMES[card]}."
    for name, seat in ({} if entry.closing else also_won(rules, won)).items():
        yield f"{players[seat]} had the cards for {label_of(rules, name)}, and is not given it."


def also_won(rules: RuleSet, won: Mapping[str, Sequence[int]]) -> dict[str, int]:
    """Return each compartment that is given to nobody, though it follows from the others."""
    found: dict[str, int] = {}
    for seat in sorted({seat for seats in won.values() for seat in seats}):
        follow = won_with(rules, [name for name, seats in won.items() if seat in seats])
        found |= {name: seat for name in follow if not won.get(name)}
    return found


def enter(bank: Bank, players: tuple[str, ...], entry: Round, dealer: int) -> Bank:
    won = _winners_by_compartment(bank, entry)
    if entry.closing:
        return _award(bank, won)
    if bank.ends_night:
        raise InputError("the night was already over")
    if POKER in bank.board and POKER not in won:
        raise InputError(f"nobody is marked as having won `{POKER}`")
    won.pop(KITTY, None)  # It goes to whoever goes out.
    seated = bank.seated
    for seat in set(range(bank.players)) - set(seated):
        if seat == entry.winner or any(seat in seats for seats in won.values()):
            raise InputError(_absence(bank, players, seat))
    bank = _sell_the_spare(bank.ante(dealer), players, entry, dealer)
    if bank.rules["claim.by"] == "holding":
        # These are paid before the poker, so the coins can be bet.
        bank = _award(bank, {name: seats for name, seats in won.items() if name != POKER})
        won = {name: seats for name, seats in won.items() if name == POKER}
    bank = _award(_take_bets(bank, players, entry, won.get(POKER, [])), won)
    return _go_out(bank, players, entry, seated)


def _winners_by_compartment(bank: Bank, entry: Round) -> dict[str, list[int]]:
    compartments, won = list(bank.board), {}
    for typed, seats in entry.won.items():
        name = compartments[compartment_number(compartments, typed)]
        require_at_most(typed, len(seats), bank.players)
        won[name] = [in_range("won", seat, 0, bank.players - 1) for seat in seats]
    return {name: seats for name, seats in won.items() if seats}


def _award(bank: Bank, won: dict[str, list[int]]) -> Bank:
    for name, seats in won.items():
        bank = bank.award(name, seats)
    return bank


def _sell_the_spare(bank: Bank, players: tuple[str, ...], entry: Round, dealer: int) -> Bank:
    prices = by_seat("bought", entry.bought, len(players))
    if not (sales := [(seat, price) for seat, price in enumerate(prices) if price]):
        return bank
    (buyer, price), *others = sales
    if not may_sell_spare(bank.rules):
        raise InputError("these rules have no spare hand for sale")
    if others or buyer == dealer:
        raise InputError(f"{players[dealer]} dealt, and sells the spare hand to one other player")
    if buyer in bank.away or in_range("bought", price, 0, MOST_COINS) > bank.coins[buyer]:
        raise InputError(f"{players[buyer]} cannot pay {price} for the spare hand")
    return bank.pay(buyer, dealer, price)


def _take_bets(bank: Bank, players: tuple[str, ...], entry: Round, winners: Sequence[int]) -> Bank:
    bets = [bet or 0 for bet in by_seat("bets", entry.bets, len(players))]
    if not any(bets):
        return bank
    if POKER not in bank.board:
        raise InputError("these rules have no poker, and so no bets")
    for seat, bet in enumerate(bets):
        if in_range("bets", bet, 0, MOST_COINS) > bank.coins[seat]:
            raise InputError(f"{players[seat]} bets {bet} with only {bank.coins[seat]}")
        bank = bank.pay(seat, POKER, bet)
    if any(bets[seat] < max(bets) for seat in winners):
        raise InputError(f"whoever won `{POKER}` must have matched the highest bet")
    return bank


def _go_out(bank: Bank, players: tuple[str, ...], entry: Round, seated: list[int]) -> Bank:
    winner = winner_among(entry.winner, len(players))
    left = list(by_seat("left", entry.left, len(players)))
    for seat, passes in enumerate(by_seat("passes", entry.passes, len(players))):
        if seat not in seated:
            if left[seat] or passes:
                raise InputError(_absence(bank, players, seat))
            continue
        if left[seat] is None and seat != winner:
            if bank.rules.part(needs_cards_left):
                raise InputError(f"the number of cards that {players[seat]} had left is missing")
            left[seat] = 1  # Any number of cards costs the same.
        if bool(left[seat]) == (seat == winner):
            raise InputError(f"{players[seat]} has cards left unless they went out, and none if so")
        fees = bank.pass_fee(seat) * in_range("passes", passes or 0, 0, len(DECK))
        bank = bank.forfeit(seat, fees)
    largest_hand = ceil(len(DECK) / len(seated))
    for name, cards in zip(players, left, strict=True):
        with at(name):
            in_range("left", cards or 0, 0, largest_hand)
    return bank.end_round(winner, [cards or 0 for cards in left])

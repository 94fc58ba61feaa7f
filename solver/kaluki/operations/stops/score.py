"""Caliente's `score` operation gives everybody's coins after a list of rounds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated

from kaluki.errors import InputError
from kaluki.formats.sheets.entries import Round, SharedEntry, StopsEntry, Sum
from kaluki.formats.sheets.writing import line_of
from kaluki.games.debts import Debt, debts
from kaluki.games.seats import check_player_count
from kaluki.games.stops.bank import Accounts, Bank, open_bank
from kaluki.games.stops.sequences import label_of
from kaluki.operations import scores
from kaluki.operations.fields import Step, Steps, in_range
from kaluki.operations.operation import Operation, Words
from kaluki.operations.score_entries import late_seats, shared_in_words, shared_label, wrong_totals
from kaluki.operations.stops.hands import player
from kaluki.operations.stops.score_entries import ENTRY, enter, enter_shared, impossible_in
from kaluki.rulesets.limits import MOST_ENTRIES
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count, listed, sentence


@dataclass
class NightRequest:
    players: Annotated[tuple[str, ...], scores.Players()]
    hands: Annotated[list[Step[StopsEntry]], Steps("entry", ENTRY, MOST_ENTRIES)]


@dataclass(kw_only=True)
class NightTotals(scores.Totals):
    accounts: Accounts
    is_over: bool = False  # No more rounds are played.
    broke: Sequence[int] = ()
    rounds: int = 0
    next_board: Mapping[str, int] = field(default_factory=dict)  # It has any next ante on it.
    # These would settle a finished night, if the coins were only tokens.
    payments: Sequence[Debt] = ()


class NightReply(scores.ScoreReply, Accounts):
    over: bool


class NightOperation(Operation[NightRequest, NightTotals]):
    name = "score"
    request_type = NightRequest
    reply_type = NightReply
    outcome = scores.OUTCOME

    def rule(self, rules: RuleSet, request: NightRequest) -> NightTotals:
        players, late = request.players, late_seats(request.hands, len(request.players))
        check_player_count(rules, len(players) - len(late))
        bank, rounds, is_closing = open_bank(rules, len(players), late), 0, False
        night = NightTotals(players=players, accounts=bank.accounts(over=False))
        dealer = bank.present[-1]  # As in a record, the last player named deals first.
        for at, step in enumerate(request.hands):
            before = bank
            with step.reached() as entry:
                if isinstance(entry, Sum):
                    night.flag(at, wrong_totals(entry, players, bank.coins))
                    continue
                if isinstance(entry, Round):
                    if entry.dealer is not None:
                        dealer = in_range("dealer", entry.dealer, 0, bank.players - 1)
                    bank = enter(bank, players, entry, dealer := bank.dealer_from(dealer))
                    if is_closing and not entry.closing:
                        raise InputError("the night was already over")
                    dealer, rounds, is_closing = dealer + 1, rounds + 1, entry.closing
                    labels = ("closing" if is_closing else f"round {rounds}",) * 2
                else:
                    bank = enter_shared(bank, players, entry)
                    labels = shared_label(entry), line_of(players, entry)
            night.add_row(*labels, before.coins, bank.coins, bank.away & before.away)
            if isinstance(entry, Round):
                night.flag(at, impossible_in(before, players, entry))
        night.is_over, night.broke = bank.ends_night or is_closing, bank.broke
        night.accounts = bank.accounts(over=night.is_over and not bank.unclaimed)
        night.winners, night.away = night.accounts["winners"], night.accounts["away"]
        night.rounds, night.figures = rounds, bank.coins
        night.next_board = (bank if night.is_over else bank.ante(bank.dealer_from(dealer))).board
        if night.winners:
            night.payments = _payments(bank, rules["coins.start"])
        return night

    def reply(self, result: NightTotals) -> NightReply:
        return {**result.reply(), **result.accounts, "over": result.is_over}

    def question(self, request: NightRequest) -> list[str]:
        rounds = [step.in_words(_round_in_words) for step in request.hands]
        return [*map(sentence, rounds), f"Who of the {len(request.players)} players has what?"]

    def summary(self, result: NightTotals) -> str:
        return scores.standing_in_words(result, result.figures)

    def words(self, rules: RuleSet, request: NightRequest, result: NightTotals) -> Words:
        details = result.flags_in_words()
        if result.is_over:
            who = listed(result.players[seat] for seat in result.broke)
            details.append(f"The night is over{f', as {who} cannot go on' if who else ''}.")
        if result.is_over and not result.winners:
            details.append(
                "Play an open poker hand for each compartment that has coins, "
                "and write who won each on a `closing:` line."
            )
        if owed := scores.payments_in_words(result.players, result.payments):
            details.append(f"If the coins were tokens, {listed(owed)}.")
        on_board = result.accounts["board"].items()
        if left := [f"{coins} on {label_of(rules, name)}" for name, coins in on_board if coins]:
            details.append(f"Coins left on the board: {listed(left)}.")
        return Words(details)

    def rests_on(self, request: NightRequest, result: NightTotals) -> list[str]:
        keys, somebody_has_none = ["board.compartments"], 0 in result.accounts["coins"]
        if somebody_has_none:
            keys.append("round.short")
        if somebody_has_none or result.winners:
            keys += ["night.checked", "night.end"]
        if len(result.winners) > 1:
            keys.append("night.tie")
        return keys


OPERATION = NightOperation()


def _payments(bank: Bank, start: int) -> list[Debt]:
    gains = [*(coins - start for coins in bank.coins), sum(bank.board.values())]
    return [
        {"from": payer, "to": payee if payee < bank.players else None, "amount": amount}
        for payer, payee, amount in debts(gains)
    ]


def _round_in_words(entry: StopsEntry) -> str:
    if isinstance(entry, SharedEntry):
        return shared_in_words(entry, "coin")
    prices = enumerate(entry.bought or ())
    events = [f"{player(seat)} buys the spare hand for {price}" for seat, price in prices if price]
    events += [f"{player(seat)} bets {bet}" for seat, bet in enumerate(entry.bets or ()) if bet]
    events += [f"{listed(map(player, seats))} takes {name}" for name, seats in entry.won.items()]
    if entry.winner is not None:
        events.append(f"{player(entry.winner)} goes out")
    left = enumerate(entry.left or ())
    events += [f"{player(seat)} has {count(cards, 'card')} left" for seat, cards in left if cards]
    return listed(events) or "nothing is won"

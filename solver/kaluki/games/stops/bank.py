"""The bank holds the coins of a night. Every coin that moves goes through `pay`."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple, TypedDict

from kaluki.cards import DECK
from kaluki.errors import InputError
from kaluki.formulas.evaluate import Record
from kaluki.formulas.nodes import const, replaced
from kaluki.games.debts import Debt
from kaluki.games.seats import check_player_count, clockwise, put
from kaluki.games.stops.sequences import board
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import KITTY

Account = int | str  # An account is a seat or a compartment.


def needs_cards_left(rules: RuleSet) -> bool:
    """Tell whether it matters how many cards a loser holds, as it does not under a fixed stake."""
    scope = rules.scope("round")
    owed, cards_left = scope.fact("owed_for_cards"), scope.shipped_fact("cards_left")
    holdings = ({cards_left: const(cards)} for cards in range(1, len(DECK) + 1))
    return len({replaced(owed, holding.get) for holding in holdings}) > 1


class Accounts(TypedDict):
    coins: list[int]
    board: dict[str, int]
    debts: list[Debt]  # There are no debts, since the coins themselves have moved.
    away: list[int]  # These seats are yet to join, or have left.
    winners: list[int]


class Bank(NamedTuple):
    rules: RuleSet
    players: int
    balances: tuple[int, ...]  # The seats come first, and then the compartments.
    away: frozenset[int] = frozenset()
    is_ended: bool = False  # The players have stopped, though the rules would go on.
    is_shared_out: bool = False  # The players have shared the board, so its odd coins stay.

    @property
    def coins(self) -> tuple[int, ...]:
        return self.balances[: self.players]

    @property
    def board(self) -> dict[str, int]:
        names = (compartment.name for compartment in self.rules.part(board))
        return dict(zip(names, self.balances[self.players :], strict=True))

    def place(self, account: Account) -> int:
        if isinstance(account, int):
            return account
        return self.players + list(self.board).index(account)

    def pay(self, payer: Account, payee: Account, owed: int) -> "Bank":
        source, target = self.place(payer), self.place(payee)
        case = Record(owed=owed, payer=self.balances[source], payee=self.balances[target])
        reckon = self.rules.scope("payment").reckon
        balances = put(self.balances, source, reckon("payer_after", case))
        return self._replace(balances=put(balances, target, reckon("payee_after", case)))

    def award(self, compartment: str, seats: Sequence[int]) -> "Bank":
        """Share out a compartment. Odd coins stay."""
        bank, share = self, self.board[compartment] // len(seats)
        for seat in seats:
            bank = bank.pay(compartment, seat, share)
        return bank

    def ante(self, dealer: int) -> "Bank":
        bank = self
        due = {s: self._reckon("ante_due", s, is_dealer=s == dealer) for s in self.seated}
        for compartment in self.board:
            for seat, coins in due.items():
                bank = bank.pay(seat, compartment, coins)
        return bank

    def _reckon(self, formula: str, seat: int, cards_left: int = 0, is_dealer: bool = False) -> int:
        case = Record(cards_left=cards_left, coins=self.coins[seat], is_dealer=is_dealer)
        case["compartments"] = len(self.balances) - self.players
        return self.rules.scope("round").reckon(formula, case)

    def pass_fee(self, seat: int) -> int:
        return self._reckon("pass_fee", seat)

    def forfeit(self, seat: int, coins: int) -> "Bank":
        """Pay a fee or a fine into the kitty, or the first compartment of a board with none."""
        payee = KITTY if KITTY in self.board else next(iter(self.board), None)
        return self.pay(seat, payee, coins) if payee else self

    def end_round(self, winner: int, cards_left: Sequence[int]) -> "Bank":
        bank, payee = self, KITTY if KITTY in self.board else winner
        for seat, cards in enumerate(cards_left):
            if seat != winner:
                bank = bank.pay(seat, payee, self._reckon("owed_for_cards", seat, cards))
        return bank.award(KITTY, [winner]) if payee == KITTY else bank

    def fine(self, seat: int, coins: int) -> "Bank":
        if coins < 0:
            hint = "Coins are never made here. Fine the others instead."
            raise InputError("there is nobody to pay a bonus", hint)
        fined = self.forfeit(seat, coins)
        return fined.end(shares_the_board=True) if self.is_shared_out else fined

    def join(self, seat: int, name: str) -> "Bank":
        if seat not in self.away:
            raise InputError(f"{name} is at the table already")
        if self.ends_night:
            raise InputError(f"the night was over before {name} joined")
        check_player_count(self.rules, max(len(self.seated) + 1, self.rules["players.min"]))
        return self._replace(away=self.away - {seat})

    def leave(self, seat: int, name: str) -> "Bank":
        if seat in self.away:
            raise InputError(f"{name} is not at the table")
        if len(self.present) == 1:
            raise InputError(f"{name} is the last at the table, so the night is over already")
        return self._replace(away=self.away | {seat})

    def end(self, shares_the_board: bool) -> "Bank":
        """End the night now. If the board is shared, each player at the table gets as much."""
        bank = self._replace(is_ended=True, is_shared_out=shares_the_board or self.is_shared_out)
        share = sum(self.board.values()) // len(self.present) if shares_the_board else 0
        for seat, name in product(self.present, self.board):
            owed = self.coins[seat] + share - bank.coins[seat]
            bank = bank.pay(name, seat, min(owed, bank.board[name]))
        return bank

    def under(self, rules: RuleSet) -> "Bank":
        """Continue under other rules, with the coins where they are."""
        if [each.name for each in rules.part(board)] != [*self.board]:
            raise InputError("these rules have another board, so its coins have nowhere to go")
        check_player_count(rules, len(self.present))
        return self._replace(rules=rules)

    @property
    def present(self) -> list[int]:
        return [seat for seat in range(self.players) if seat not in self.away]

    @property
    def broke(self) -> list[int]:
        return [seat for seat in self.present if self._reckon("ends_night", seat)]

    @property
    def seated(self) -> list[int]:
        """Return the seats that would be dealt in now."""
        dropped = self.broke if self.rules["night.end"] == "last-player" else []
        return [seat for seat in self.present if seat not in dropped]

    def dealer_from(self, seat: int) -> int:
        """Return the first seat, from this one on, whose player has not dropped out."""
        order, seated = clockwise(seat, self.players), self.seated
        return next((each for each in order if each in seated), order[0])

    @property
    def ends_night(self) -> bool:
        if self.is_ended or len(self.seated) <= 1:
            return True
        return self.rules["night.end"] != "last-player" and bool(self.broke)

    @property
    def unclaimed(self) -> list[str]:
        """Return the compartments that are still to be played for once the night has ended."""
        is_played_for = self.rules["night.board"] == "poker"
        is_played_for &= not self.is_shared_out
        return [name for name, coins in self.board.items() if coins and is_played_for]

    def accounts(self, over: bool) -> Accounts:
        most = max(self.coins[seat] for seat in self.present)
        return {
            "coins": list(self.coins),
            "board": self.board,
            "debts": [],
            "away": sorted(self.away),
            "winners": [seat for seat in self.present if over and self.coins[seat] == most],
        }


def open_bank(rules: RuleSet, players: int, late: frozenset[int] = frozenset()) -> Bank:
    balances = (rules["coins.start"],) * players + (0,) * len(rules.part(board))
    return Bank(rules, players, balances, late)

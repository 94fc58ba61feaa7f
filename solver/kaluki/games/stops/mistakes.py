"""Follow a Caliente table through its mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from kaluki.cards import NAMES, Card
from kaluki.errors import InputError
from kaluki.games import mistake_handler
from kaluki.games.mistake_handler import OTHER, SeenMistake, if_made
from kaluki.games.moves import Move, Refusal
from kaluki.games.prescriptions import mistake_behind
from kaluki.games.stops import engine
from kaluki.games.stops.bank import Bank
from kaluki.games.stops.sequences import label_of, play_out
from kaluki.games.stops.state import Award, State
from kaluki.wording import count, listed

FAILING_TO_FOLLOW, WRONG_POT = "failing-to-follow", "wrong-pot"
Play = tuple[int, Card]


@dataclass(frozen=True)
class MistakeHandler(mistake_handler.MistakeHandler):
    state: State
    before_the_deal: State | None = None
    last_lead: tuple[State, Move] | None = None  # with the state before it
    # The engine plays a whole sequence at once. A record may still write its cards one by one.
    unwritten: tuple[Play, ...] = ()

    def at(self, state: State, slips: Sequence[SeenMistake]) -> Self:
        return replace(self, state=state)

    def _after(self, move: Move, state: State) -> Self:
        if move.verb == "deal":
            return type(self)(state, before_the_deal=self.state)
        if move.verb != "lead" or not (self.state.position and state.position):
            return replace(self, state=state)
        followed = state.position.played[len(self.state.position.played) + 1 :]
        return replace(self, state=state, last_lead=(self.state, move), unwritten=followed)

    def make(self, move: Move) -> Self | Sequence[SeenMistake]:
        if confirmed := self._confirmed(move):
            return confirmed
        if move.verb == "out":
            words = f"{self.state.players[move.seat]} has not gone out."
            return [SeenMistake(OTHER, move.seat, move, (), words)]
        after = engine.apply(self.state, move)
        return (
            self._suspects(move, after) if isinstance(after, Refusal) else self._after(move, after)
        )

    def _quiet(self) -> Self:
        return replace(self, state=self.state._replace(news=""))

    def _confirmed(self, move: Move) -> Self | None:
        """If the move only writes down what has happened by itself."""
        state = self.state
        if move.verb == "lead" and (play := (move.seat, move.cards[0])) in self.unwritten:
            return replace(
                self._quiet(), unwritten=self.unwritten[self.unwritten.index(play) + 1 :]
            )
        if move.verb == "wins" and state.phase != "closing":
            is_true = any(award.seat == move.seat for award in self._awards_of(move))
        elif move.verb == "out":
            is_true = bool(self.hand_is_over and state.position and state.position.out == move.seat)
        else:
            owes_a_card = bool(self.unwritten) and self.unwritten[0][0] == move.seat
            may_pass = state.phase == "lead" and move.seat != state.to_act and not owes_a_card
            is_true = move.verb == "pass" and may_pass
        return self._quiet() if is_true else None

    def _awards_of(self, move: Move) -> list[Award]:
        name = list(self.state.bank.board)[move.number]
        return [award for award in self.state.awards if award.compartment == name]

    def _suspects(self, move: Move, refusal: Refusal) -> list[SeenMistake]:
        state, breaches = self.state, refusal.breaches
        slip = SeenMistake(mistake_behind(state.rules, breaches), move.seat, move, breaches)
        if move.verb == "wins" and state.position and state.phase != "closing":
            label = label_of(state.rules, list(state.bank.board)[move.number])
            winners = listed(state.players[award.seat] for award in self._awards_of(move))
            return [
                SeenMistake(
                    WRONG_POT, move.seat, move, (), f"{winners or 'Nobody'} has won {label}."
                )
            ]
        held_back = [
            slip._replace(
                mistake=FAILING_TO_FOLLOW,
                seat=seat,
                breaches=(),
                words=f"{state.players[seat]} holds {NAMES[card]}, and must play it.",
                cards=(card,),
            )
            for (seat, card), _ in self._if_broken_off(move)
        ]
        return [*held_back[:1], slip]

    def _if_broken_off(self, move: Move) -> Iterator[tuple[Play, Self]]:
        """Each unwritten card whose holding back would explain the move, and the table then."""
        if not (self.last_lead and self.state.position and move.verb in ("lead", "pass")):
            return
        (before, led), played = self.last_lead, self.state.position.played
        assert before.position
        for play in self.unwritten:
            last = played[played.index(play) - 1][1]
            stopped = engine.after_lead(
                before._replace(news=""), play_out(before.position, led.seat, led.cards[0], last)
            )
            table = replace(self, state=stopped, unwritten=())
            if move.verb == "pass":
                if play == self.unwritten[0] and play[0] == move.seat:
                    yield play, table
            elif after := if_made(table.make(move)):
                yield play, after

    def let_stand(self, slip: SeenMistake) -> Self | None:
        state, move = self.state, slip.move
        if not move:
            return self
        if slip.mistake == FAILING_TO_FOLLOW:
            return next(table for _, table in self._if_broken_off(move))
        if slip.mistake == WRONG_POT:
            return self._paid_wrongly(move)
        if move.verb == "deal" and not self.hand_is_over:
            return if_made(self.redealt().make(move))
        is_held = move.verb == "lead" and move.cards[0] in state.hands[move.seat]
        if not (is_held and state.phase == "lead" and state.position):
            return None
        after = play_out(state.position, move.seat, move.cards[0])
        return self._after(move, engine.after_lead(state._replace(news=""), after))

    def _owed_back(self, move: Move) -> list[tuple[int | str, int]]:
        """Where the coins of a compartment now are, and how many."""
        name = list(self.state.bank.board)[move.number]
        awards = self._awards_of(move)
        return [(each.seat, each.coins) for each in awards] or [(name, self.state.bank.board[name])]

    def _paid_wrongly(self, move: Move) -> Self:
        bank = self.state.bank
        for account, coins in self._owed_back(move):
            bank = bank.pay(account, move.seat, coins)
        taken = count(bank.coins[move.seat] - self.state.bank.coins[move.seat], "coin")
        news = f"{self.state.players[move.seat]} takes {taken}."
        return replace(self, state=self.state._replace(bank=bank, news=news))

    def taken_back(self, slip: SeenMistake, before: Self, at_once: bool) -> list[Self]:
        if not slip.move:
            return []
        if slip.mistake == WRONG_POT:
            bank = self.state.bank
            for account, coins in before._owed_back(slip.move):
                bank = bank.pay(slip.move.seat, account, coins)
            return [self._with(bank)]
        # Every card is in view, so all that has been played since can go back too.
        return [before]

    def redealt(self) -> Self:
        if not self.before_the_deal:
            return self
        earlier, now = self.before_the_deal, self.state
        # A position may have changed the number of coins, and then only the cards can go back.
        is_same_night = sum(earlier.bank.balances) == sum(now.bank.balances)
        bank = earlier.bank if is_same_night else now.bank
        news = "The round is thrown in."
        state = now._replace(
            phase="between", waiting=(), bank=bank, dealer=earlier.dealer, news=news
        )
        return type(self)(state).with_fines(self.fines if is_same_night else ())

    def _with(self, bank: Bank) -> Self:
        state = self.state._replace(bank=bank, news="")
        is_between = self.hand_is_over and bool(state.hands)
        return replace(self, state=engine.between_rounds(state) if is_between else state)

    def _charged(self, seat: int, amount: int) -> Self:
        return self._with(self.state.bank.fine(seat, amount))

    def joined(self, seat: int, score: int | None) -> Self:
        if score is not None:
            raise InputError("a late player starts with the usual coins, so give no number")
        return self._with(self.state.bank.join(seat, self.state.players[seat]))

    def left(self, seat: int) -> Self:
        return self._with(self.state.bank.leave(seat, self.state.players[seat]))

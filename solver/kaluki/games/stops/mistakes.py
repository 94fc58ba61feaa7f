"""Follow a Caliente match through the players' mistakes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from kaluki.cards import NAMES, Card
from kaluki.errors import InputError
from kaluki.games import mistake_handler
from kaluki.games.mistake_handler import OTHER, SeenMistake, if_made
from kaluki.games.moves import Announcement, Deal, GoOut, Refusal
from kaluki.games.prescriptions import mistake_behind
from kaluki.games.stops import engine
from kaluki.games.stops.bank import Bank
from kaluki.games.stops.events import TakenWrongly, ThrownIn
from kaluki.games.stops.moves import Lead, Pass, StopsMove, Win
from kaluki.games.stops.sequences import label_of, play_out
from kaluki.games.stops.state import Award, State
from kaluki.wording import listed

FAILING_TO_FOLLOW, WRONG_POT = "failing-to-follow", "wrong-pot"
Play = tuple[int, Card]
Seen = SeenMistake[StopsMove]


@dataclass(frozen=True)
class MistakeHandler(mistake_handler.MistakeHandler[State, StopsMove]):
    before_the_deal: State | None = None
    last_lead: tuple[State, Play] | None = None  # The lead comes with the state before it.
    # The engine plays a whole sequence at once. A record may still write its cards one by one.
    unwritten: tuple[Play, ...] = ()

    def at(self, state: State, mistakes: Sequence[Seen]) -> Self:
        return replace(self, state=state)

    def _after(self, seat: int, move: StopsMove, state: State) -> Self:
        if isinstance(move, Deal):
            return type(self)(state, before_the_deal=self.state)
        if not (isinstance(move, Lead) and self.state.position and state.position):
            return replace(self, state=state)
        followed = state.position.played[len(self.state.position.played) + 1 :]
        last_lead = self.state, (seat, move.card)
        return replace(self, state=state, last_lead=last_lead, unwritten=followed)

    def make(self, seat: int, move: StopsMove | Announcement) -> Self | Sequence[Seen]:
        if confirmed := self._confirmed(seat, move):
            return confirmed
        if isinstance(move, Announcement):
            words = f"{self.state.players[seat]} has not gone out."
            return [Seen(OTHER, seat, seat, move, (), words)]
        after = engine.apply(self.state, seat, move)
        if isinstance(after, Refusal):
            return self._suspects(seat, move, after)
        return self._after(seat, move, after)

    def _confirmed(self, seat: int, move: StopsMove | Announcement) -> Self | None:
        """Accept a move that only writes down what the engine has already done."""
        state, unwritten = self.state, self.unwritten
        if isinstance(move, Lead) and (seat, move.card) in unwritten:
            is_true, unwritten = True, unwritten[unwritten.index((seat, move.card)) + 1 :]
        elif isinstance(move, Win) and state.phase != "closing":
            is_true = any(award.seat == seat for award in self._awards_of(move))
        elif isinstance(move, GoOut):
            is_true = self.hand_is_over and state.went_out == seat
        else:
            owes_a_card = bool(unwritten) and unwritten[0][0] == seat
            may_pass = state.phase == "lead" and seat != state.to_act and not owes_a_card
            is_true = isinstance(move, Pass) and may_pass
        if not is_true:
            return None
        return replace(self, state=state._replace(events=()), unwritten=unwritten)

    def _awards_of(self, move: Win) -> list[Award]:
        return [award for award in self.state.awards if award.compartment == move.compartment]

    def _suspects(self, seat: int, move: StopsMove, refusal: Refusal) -> list[Seen]:
        state, breaches = self.state, refusal.breaches
        if isinstance(move, Win) and state.position and state.phase != "closing":
            winners = listed(state.players[award.seat] for award in self._awards_of(move))
            words = f"{winners or 'Nobody'} has won {label_of(state.rules, move.compartment)}."
            return [Seen(WRONG_POT, seat, seat, move, (), words)]
        refused = Seen(mistake_behind(state.rules, breaches), seat, seat, move, breaches)
        for (holder, card), _ in self._if_broken_off(seat, move):
            words = f"{state.players[holder]} holds {NAMES[card]}, and must play it."
            return [Seen(FAILING_TO_FOLLOW, holder, seat, move, (), words, (card,)), refused]
        return [refused]

    def _if_broken_off(
        self, seat: int, move: StopsMove | Announcement
    ) -> Iterator[tuple[Play, Self]]:
        """Yield each unwritten card whose holding back would explain the move, and the result."""
        if not (self.last_lead and self.state.position and isinstance(move, Lead | Pass)):
            return
        (before, led), played = self.last_lead, self.state.position.played
        assert before.position
        for play in self.unwritten:
            cut_short = play_out(before.position, *led, last=played[played.index(play) - 1][1])
            stopped = engine.after_lead(before._replace(events=()), cut_short)
            handler = replace(self, state=stopped, unwritten=())
            if isinstance(move, Pass):
                if play == self.unwritten[0] and play[0] == seat:
                    yield play, handler
            elif after := if_made(handler.make(seat, move)):
                yield play, after

    def let_stand(self, seen: Seen) -> Self | None:
        state, seat, move = self.state, seen.mover, seen.move
        if not move:
            return self
        if seen.mistake == FAILING_TO_FOLLOW:
            return next(handler for _, handler in self._if_broken_off(seat, move))
        if seen.mistake == WRONG_POT and isinstance(move, Win):
            return self._paid_wrongly(seat, move)
        if isinstance(move, Deal) and not self.hand_is_over:
            return if_made(self.redealt().make(seat, move))
        if not (isinstance(move, Lead) and state.phase == "lead" and state.position):
            return None
        if move.card not in state.hands[seat]:
            return None
        after = play_out(state.position, seat, move.card)
        return self._after(seat, move, engine.after_lead(state._replace(events=()), after))

    def _owed_back(self, move: Win) -> list[tuple[int | str, int]]:
        """Return where the coins of a compartment now are, and how many are in each place."""
        name, awards = move.compartment, self._awards_of(move)
        return [(each.seat, each.coins) for each in awards] or [(name, self.state.bank.board[name])]

    def _paid_wrongly(self, seat: int, move: Win) -> Self:
        bank = self.state.bank
        for account, coins in self._owed_back(move):
            bank = bank.pay(account, seat, coins)
        taken = TakenWrongly(seat, bank.coins[seat] - self.state.bank.coins[seat])
        return replace(self, state=self.state._replace(bank=bank, events=(taken,)))

    def taken_back(self, seen: Seen, before: Self, at_once: bool) -> list[Self]:
        if not seen.move:
            return []
        if seen.mistake == WRONG_POT and isinstance(seen.move, Win):
            bank = self.state.bank
            for account, coins in before._owed_back(seen.move):
                bank = bank.pay(seen.mover, account, coins)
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
        state = now._replace(
            phase="between", waiting=(), bank=bank, dealer=earlier.dealer, events=(ThrownIn(),)
        )
        return type(self)(state).with_fines(self.fines if is_same_night else ())

    def _with(self, bank: Bank) -> Self:
        state = self.state._replace(bank=bank, events=())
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

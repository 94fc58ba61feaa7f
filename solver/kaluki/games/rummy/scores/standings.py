"""Keep the scores, eliminations, buy-ins and money, from hand to hand."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import add
from typing import NamedTuple, TypedDict

from kaluki.cards import Cards
from kaluki.errors import InputError
from kaluki.formulas.evaluate import Record
from kaluki.games.debts import Debt, debts
from kaluki.games.moves import Refusal
from kaluki.games.rummy.rows import Holding, Moment, score_cases, standing_row
from kaluki.games.rummy.scores.hand_score import hand_score
from kaluki.games.seats import check_player_count, put
from kaluki.rulesets.ruleset import Breaches, RuleSet


class HandResult(NamedTuple):
    winner: int | None  # Nobody wins a hand that ends with the stock.
    left: Sequence[Cards | int]  # Each seat has its cards, or only their points.
    kaluki: bool = False
    unopened: Collection[int] = ()
    round: int = Moment().round


class Accounts(TypedDict):
    scores: list[int]
    out: list[int]
    away: list[int]  # These seats are yet to join, or have left.
    may_buy_in: list[int]
    buyins: list[int]
    money: list[int]
    pool: int
    debts: list[Debt]
    winners: list[int]


class Standings(NamedTuple):
    rules: RuleSet
    scores: tuple[int, ...]
    money: tuple[int, ...]
    pool: int
    pooled: tuple[int, ...]  # Each seat has put this much into the pool.
    buyins: tuple[int, ...]
    out: tuple[bool, ...]
    # These seats went over the limit, and are yet to buy in or retire.
    just_out: tuple[int, ...] = ()
    deals: int = 0
    winners: tuple[int, ...] = ()  # There are no winners until the match is over.
    share: int = 0  # Each winner has had this much of the pool.
    late: frozenset[int] = frozenset()  # These seats are yet to join, and count as out.
    gone: frozenset[int] = frozenset()  # These seats have left, and count as out.
    is_ended: bool = False  # The players have stopped, though the rules would go on.

    @property
    def away(self) -> frozenset[int]:
        return self.late | self.gone

    @property
    def playing(self) -> list[int]:
        return [seat for seat, out in enumerate(self.out) if not out]

    @property
    def deal_number(self) -> int:
        """Return the number of the hand that is under way, or comes next."""
        return self.deals + 1

    @property
    def may_buy_in(self) -> list[int]:
        check = self.rules.scope("buyin").check
        return [seat for seat in self.just_out if not check(self._buyin_case(seat))]

    def _others(self, seat: int) -> list[Record]:
        return standing_row([self.scores[each] for each in self.playing if each != seat])

    def _buyin_case(self, seat: int, name: str = "") -> Record:
        others = self._others(seat)
        out = seat in self.just_out and bool(others) and not self.is_ended
        also_out = sum(each != seat for each in self.just_out)
        buyins = self.buyins[seat]
        return Record(out=out, buyins=buyins, others=others, also_out=also_out, player=name)

    def _score_cases(self, outcome: HandResult, names: Sequence[str] = ()) -> list[Record]:
        holdings = [
            Holding(
                name=names[seat] if names else "",
                score=self.scores[seat],
                left=max(left, 0) if isinstance(left := outcome.left[seat], int) else left,
                won=seat == outcome.winner,
                opened=seat not in outcome.unopened,
            )
            for seat in self.playing
        ]
        return score_cases(holdings, outcome.kaluki, outcome.round)

    def breaches(self, outcome: HandResult, names: Sequence[str]) -> Breaches:
        check = self.rules.scope("score").check
        return tuple(breach for case in self._score_cases(outcome, names) for breach in check(case))

    def with_scores(self, scores: Iterable[int]) -> "Standings":
        """Set the scores, with none below zero if the rules forbid it. All changes come here."""
        kept = tuple(score if self.rules["score.below_zero"] else max(score, 0) for score in scores)
        limits = self.rules.game.scope("standing").givens["score"].type
        if not limits.low <= min(kept) <= max(kept) <= limits.high:
            raise InputError(f"a score passes the limit of {limits.high:,}", code="too-large")
        return self._replace(scores=kept)

    def _with_out(self, out: tuple[bool, ...]) -> "Standings":
        """Set who is out. The pack grows if more players are then in, and never shrinks."""
        pack = self.rules.larger_pack
        players = max(out.count(False), pack.players if pack else 0)
        return self._replace(out=out, rules=self.rules.for_players(players))

    def points_for(self, outcome: HandResult) -> dict[int, int]:
        """Return what the hand adds to each score."""
        cases = zip(self.playing, self._score_cases(outcome), strict=True)
        return {seat: hand_score(self.rules, case) for seat, case in cases}

    def after_hand(
        self, outcome: HandResult, written: Mapping[int, int] | None = None
    ) -> "Standings":
        """Score a hand and pay its stakes. Points `written` on a sheet replace those worked out."""
        paid = self._replace(money=self._money_after(outcome), just_out=(), deals=self.deals + 1)
        return paid.adding({**self.points_for(outcome), **(written or {})})

    def _money_after(self, outcome: HandResult) -> tuple[int, ...]:
        if outcome.winner is None:
            return self.money
        reckon, money = self.rules.scope("settlement").reckon, list(self.money)
        stakes = Record(payers=self._others(outcome.winner), kaluki=outcome.kaluki)
        for seat in self.playing:
            if seat == outcome.winner:
                money[seat] += reckon("winner_collects", stakes)
            else:
                money[seat] -= reckon("loser_pays", stakes)
        return tuple(money)

    def against(self, points: int) -> int:
        """Return what a fine of so many points adds to a score."""
        return points if self.rules["score.method"] == "losers" else -points

    def adding(self, points: Mapping[int, int], in_play: bool = False) -> "Standings":
        """Add points. Between hands that may put a player out, bring one back or change who won."""
        added = self.with_scores(score + points.get(s, 0) for s, score in enumerate(self.scores))
        if in_play:
            return added
        scores = added.scores
        reckon, at_stake = self.rules.scope("standing").reckon, {*self.playing, *self.just_out}
        over = tuple(s for s in sorted(at_stake) if reckon("is_out", Record(score=scores[s])))
        out = tuple(seat in over or seat not in at_stake for seat in range(len(scores)))
        return added._reopened()._with_out(out)._replace(just_out=over)._settled()

    def _reopened(self) -> "Standings":
        money = (coins - self.share * (s in self.winners) for s, coins in enumerate(self.money))
        pool = self.pool + self.share * len(self.winners)
        return self._replace(money=tuple(money), pool=pool, winners=(), share=0)

    def join(self, seat: int, name: str, score: int | None = None) -> "Standings":
        """Seat a player. One who comes back pays no second stake, and gains nothing by absence."""
        if seat not in self.away:
            raise InputError(f"{name} is at the table already")
        if self.winners:
            raise InputError(f"the match was over before {name} joined")
        check_player_count(self.rules, max(len(self.playing) + 1, self.rules["players.min"]))
        if score is None:
            to_match = self.playing if self.rules["match.join"] == "worst" else []
            to_match += [seat] if seat in self.gone else []
            score = max((self.scores[each] for each in to_match), key=self.against, default=0)
        paid = self._pay_in(seat, self.rules["stakes.entry"] if seat in self.late else 0)
        return paid.with_scores(put(self.scores, seat, score))._replace(
            rules=self.rules.for_players(len(self.playing) + 1),
            out=put(self.out, seat, False),
            late=self.late - {seat},
            gone=self.gone - {seat},
        )

    def leave(self, seat: int, name: str) -> "Standings":
        """Let a player leave. What they put into the pool stays there."""
        if seat in self.away:
            raise InputError(f"{name} is not at the table")
        if self.winners or self.out[seat]:
            return self.retire(seat)
        return self._replace(out=put(self.out, seat, True), gone=self.gone | {seat})._settled()

    def buy_in(self, seat: int, name: str) -> "Standings | Refusal":
        scope, case = self.rules.scope("buyin"), self._buyin_case(seat, name)
        if breaches := scope.check(case):
            return Refusal(breaches[:1] if breaches[0].clause.fixed else breaches)
        paid = self._pay_in(seat, self.rules["buyin.price"])._with_out(put(self.out, seat, False))
        back = paid.with_scores(put(self.scores, seat, scope.reckon("buyin_score", case)))
        return back._replace(buyins=put(self.buyins, seat, self.buyins[seat] + 1))._decided(seat)

    def pay_for_calls(self, seat: int, calls: int) -> "Standings":
        return self._pay_in(seat, calls * self.rules["call.price"])

    def _pay_in(self, seat: int, amount: int) -> "Standings":
        return self._replace(
            money=put(self.money, seat, self.money[seat] - amount),
            pooled=put(self.pooled, seat, self.pooled[seat] + amount),
            pool=self.pool + amount,
        )

    def retire(self, *seats: int) -> "Standings":
        """Turn down the buy-ins of these seats."""
        return self._decided(*seats)

    def end(self) -> "Standings":
        """Stop now. The best score that is still in wins, and takes any pool."""
        return self._replace(is_ended=True)._settled()

    def under(self, rules: RuleSet) -> "Standings":
        """Continue under other rules, with the scores as they stand."""
        if rules["score.method"] != self.rules["score.method"]:
            raise InputError("a high score is good by one of these rules, and bad by the other")
        check_player_count(rules, max(len(self.playing), min(rules["players.min"], len(self.out))))
        return self._replace(rules=rules.for_players(len(self.playing))).adding({})

    def _decided(self, *seats: int) -> "Standings":
        """Stop waiting for these seats to buy in or not. That may end the match."""
        return self._replace(just_out=tuple(s for s in self.just_out if s not in seats))._settled()

    def _settled(self) -> "Standings":
        """End the match, and hand over the pool, if it is time."""
        rules, playing = self.rules, self.playing
        reckon = rules.scope("standing").reckon
        if self.winners or not (
            self.is_ended
            or (len(playing) <= 1 and not self.may_buy_in)
            or any(reckon("ends_match", Record(score=score)) for score in self.scores)
            or (rules["match.end"] == "deals" and self.deals >= rules["match.deals"])
        ):
            return self
        pick = min if rules["score.method"] == "losers" else max
        # All may have gone over the limit at once.
        playing = playing or list(self.just_out or range(len(self.scores)))
        best = pick(self.scores[seat] for seat in playing)
        winners = tuple(seat for seat in playing if self.scores[seat] == best)
        share, odd = divmod(self.pool, len(winners))
        money = list(self.money)
        for seat in winners:
            money[seat] += share
        return self._replace(money=tuple(money), pool=odd, winners=winners, share=share)

    def accounts(self) -> Accounts:
        # Until the pool is won, what went into it is owed to no player.
        pooled = [0 if self.winners else amount for amount in self.pooled]
        owed: list[tuple[int, int | None, int]] = [*debts([*map(add, self.money, pooled)])]
        owed += [(seat, None, amount) for seat, amount in enumerate(pooled) if amount]
        return {
            "scores": list(self.scores),
            "out": [seat for seat, out in enumerate(self.out) if out and seat not in self.away],
            "away": sorted(self.away),
            "may_buy_in": self.may_buy_in,
            "buyins": list(self.buyins),
            "money": list(self.money),
            "pool": self.pool,
            "debts": [{"from": payer, "to": to, "amount": amount} for payer, to, amount in owed],
            "winners": list(self.winners),
        }


def sit_down(rules: RuleSet, players: int, late: frozenset[int] = frozenset()) -> Standings:
    check_player_count(rules, players - len(late))
    stakes = tuple(0 if seat in late else rules["stakes.entry"] for seat in range(players))
    return Standings(
        rules.for_players(players - len(late)),
        scores=(0,) * players,
        money=tuple(-stake for stake in stakes),
        pool=sum(stakes),
        pooled=stakes,
        buyins=(0,) * players,
        out=tuple(seat in late for seat in range(players)),
        late=late,
    )

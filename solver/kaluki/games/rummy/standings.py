"""Scores, eliminations, buy-ins and money, from hand to hand."""

from collections.abc import Sequence
from operator import add
from typing import NamedTuple

from kaluki.games.moves import Facts, Refusal, Reply, debts, put
from kaluki.rulesets.ruleset import RuleSet


class Standings(NamedTuple):
    rules: RuleSet
    scores: tuple[int, ...]
    money: tuple[int, ...]
    pool: int
    buyins: tuple[int, ...]
    out: tuple[bool, ...]
    just_out: tuple[int, ...] = ()  # over the limit in the last hand, and yet to buy in or retire
    deals: int = 0
    winners: tuple[int, ...] = ()  # once the match is over

    @property
    def playing(self) -> list[int]:
        return [seat for seat, out in enumerate(self.out) if not out]

    @property
    def may_buy_in(self) -> list[int]:
        check = self.rules.scope("buyin").check
        return [seat for seat in self.just_out if not check(self._buyin_facts(seat))]

    def _buyin_facts(self, seat: int, name: str = "") -> Facts:
        others = [self.scores[each] for each in self.playing if each != seat]
        facts = Facts(out=seat in self.just_out, buyins=self.buyins[seat], player=name)
        facts.others_in, facts.highest_in = len(others), max(others, default=0)
        return facts

    def after_hand(self, winner: int, points: Sequence[int], kaluki: bool) -> "Standings":
        score, settlement, standing = map(self.rules.scope, ("score", "settlement", "standing"))
        scores, money, playing = list(self.scores), list(self.money), self.playing
        stakes = Facts(losers=len(playing) - 1, kaluki=kaluki)
        for seat in playing:
            facts = Facts(
                score=scores[seat], points=points[seat], won=seat == winner, kaluki=kaluki
            )
            facts.others_points = sum(points[each] for each in playing if each != seat)
            scores[seat] += score.reckon("hand-points", facts) * score.reckon("hand-factor", facts)
            if seat == winner:
                money[seat] += settlement.reckon("winner-collects", stakes)
            else:
                money[seat] -= settlement.reckon("loser-pays", stakes)
        just_out = tuple(s for s in playing if standing.reckon("is-out", Facts(score=scores[s])))
        return self._replace(
            scores=tuple(scores),
            money=tuple(money),
            out=tuple(out or seat in just_out for seat, out in enumerate(self.out)),
            just_out=just_out,
            deals=self.deals + 1,
        )._settled()

    def buy_in(self, seat: int, name: str) -> "Standings | Refusal":
        scope, facts = self.rules.scope("buyin"), self._buyin_facts(seat, name)
        if breaches := scope.check(facts):
            return Refusal(breaches[:1] if breaches[0].clause.fixed else breaches)
        price = self.rules["buyin.price"]
        return self._replace(
            scores=put(self.scores, seat, scope.reckon("buyin-score", facts)),
            money=put(self.money, seat, self.money[seat] - price),
            pool=self.pool + price,
            buyins=put(self.buyins, seat, self.buyins[seat] + 1),
            out=put(self.out, seat, False),
            just_out=tuple(each for each in self.just_out if each != seat),
        )

    def retire(self, *seats: int) -> "Standings":
        return self._replace(just_out=tuple(s for s in self.just_out if s not in seats))._settled()

    def _settled(self) -> "Standings":
        """End the match, and hand over the pool, if it is time."""
        rules, playing = self.rules, self.playing
        reckon = rules.scope("standing").reckon
        if self.winners or not (
            (len(playing) <= 1 and not self.may_buy_in)
            or any(reckon("ends-match", Facts(score=score)) for score in self.scores)
            or (rules["match.end"] == "deals" and self.deals >= rules["match.deals"])
        ):
            return self
        pick = min if rules["score.method"] == "losers" else max
        best = pick(self.scores[seat] for seat in playing)
        winners = tuple(seat for seat in playing if self.scores[seat] == best)
        share, odd = divmod(self.pool, len(winners))
        money = tuple(coins + share * (seat in winners) for seat, coins in enumerate(self.money))
        return self._replace(money=money, pool=odd, winners=winners)

    def describe(self) -> Reply:
        stake, price = self.rules["stakes.entry"], self.rules["buyin.price"]
        # Until the pool is won, what went into it is owed to no player.
        pooled = [0 if self.winners else stake + price * buyins for buyins in self.buyins]
        owed: list[tuple[int, int | None, int]] = [*debts([*map(add, self.money, pooled)])]
        owed += [(seat, None, amount) for seat, amount in enumerate(pooled) if amount]
        return {
            "scores": list(self.scores),
            "out": [seat for seat, out in enumerate(self.out) if out],
            "may_buy_in": self.may_buy_in,
            "buyins": list(self.buyins),
            "money": list(self.money),
            "pool": self.pool,
            "debts": [{"from": payer, "to": to, "amount": amount} for payer, to, amount in owed],
            "winners": list(self.winners),
        }


def sit_down(rules: RuleSet, players: int) -> Standings:
    stake, zeros = rules["stakes.entry"], (0,) * players
    return Standings(rules, zeros, (-stake,) * players, stake * players, zeros, (False,) * players)

"""Make Kaluki matches that end on each side of a limit, from hands that can be dealt."""

from itertools import product

from kaluki.crosscheck.cases.case import Requests, case_for
from kaluki.games.rummy.scores.possible_scores import largest_hand, possible_sums
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

_MOST_BUY_INS, _MOST_HANDS = 4, 60


class _SteeredMatch:
    """A steered match brings seat 1 to a chosen score. The other losers score very little."""

    def __init__(self, rules: RuleSet, players: int) -> None:
        self._rules, self.players, self.hands = rules, players, list[Json]()
        self._sums = possible_sums(rules, largest_hand(rules, 1))

    def request(self, *more: Json) -> Json:
        return {"op": "score", "players": self.players, "hands": [*self.hands, *more]}

    def hand(self, points: int, kaluki: bool = False) -> Json:
        winner, loser = (0, 1) if self._rules["score.method"] == "losers" else (1, 0)
        left = [min(self._sums) + seat for seat in range(self.players)]
        left[winner], left[loser] = 0, points
        return {"winner": winner, "left": left, "kaluki": kaluki}

    def _score(self, *more: Json) -> int | None:
        case = case_for(self._rules, self.request(*more))
        return case.truth["scores"][1] if case and case.truth["legal"] else None

    def reach(self, total: int) -> bool:
        least, most = min(self._sums), max(self._sums)
        while (score := self._score()) != total:
            with_least = self._score(self.hand(least))
            if score is None or with_least is None or len(self.hands) > _MOST_HANDS:
                return False
            needed, step = least + total - with_least, with_least - score
            highest = min(needed - 2 * step, most // 2)
            fitting = [n for n in self._sums if n == needed or n <= highest]
            if not fitting:
                return False
            self.hands.append(self.hand(max(fitting)))
        return True


def requests(rules: RuleSet) -> Requests:
    fewest, most = rules["players.min"], rules["players.max"]
    for players in sorted({fewest, min(fewest + 1, most), most}):
        steered = _SteeredMatch(rules, players)
        for points, kaluki in product((12, 25), (False, True)):
            yield "one hand", steered.request(steered.hand(points, kaluki))
        yield "a void hand", steered.request({"void": True}, steered.hand(12))
        if rules["match.end"] == "deals":
            for deals in (rules["match.deals"] - 1, rules["match.deals"]):
                yield "the last deal", steered.request(*[steered.hand(12)] * deals)
            continue
        puts_out = rules["match.end"] == "elimination"
        limit = rules["match.limit"] + 1 if puts_out else rules["match.target"]
        for total in (limit - 1, limit, limit + 1):
            if (steered := _SteeredMatch(rules, players)).reach(total):
                yield "at the limit", steered.request()
        if puts_out:
            yield from _buy_ins(_SteeredMatch(rules, players), limit)
            yield from _out_together(_SteeredMatch(rules, players), limit)


def _out_together(steered: _SteeredMatch, limit: int) -> Requests:
    """Yield matches in which the last seat reaches the limit together with seat 1."""
    if steered.players > 2 and steered.reach(limit):
        for hand in steered.hands:
            hand["left"][-1] = hand["left"][1]
        yield "two go out together", steered.request()
        yield "two go out together", steered.request({"buy_in": 1})


def _buy_ins(steered: _SteeredMatch, limit: int) -> Requests:
    yield "a buy-in too soon", steered.request(steered.hand(12), {"buy_in": 1})
    for _ in range(_MOST_BUY_INS):
        if not steered.reach(limit):
            return
        yield "staying out", steered.request({"retire": 1})
        steered.hands.append({"buy_in": 1})
        yield "a buy-in", steered.request()
        yield "after a buy-in", steered.request(steered.hand(12))

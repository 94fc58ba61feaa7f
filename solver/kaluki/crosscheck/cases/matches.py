"""Kaluki matches that end on each side of a limit, made of hands that can be dealt."""

from collections.abc import Iterator
from itertools import product

from kaluki.crosscheck.cases.case import case_for
from kaluki.games.rummy.scores.possible_scores import largest_hand, possible_sums
from kaluki.operations.fields import Json
from kaluki.rulesets.ruleset import RuleSet

_MOST_BUY_INS, _MOST_HANDS = 4, 60


class _Story:
    """Seat 1's score is steered, and the other losers are left with as little as can be."""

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
            fitting = [
                n for n in self._sums if n == needed or n <= min(needed - 2 * step, most // 2)
            ]
            if not fitting:
                return False
            self.hands.append(self.hand(max(fitting)))
        return True


def requests(rules: RuleSet) -> Iterator[tuple[str, Json]]:
    fewest, most = rules["players.min"], rules["players.max"]
    for players in sorted({fewest, min(fewest + 1, most), most}):
        story = _Story(rules, players)
        for points, kaluki in product((12, 25), (False, True)):
            yield "one hand", story.request(story.hand(points, kaluki))
        yield "a void hand", story.request({"void": True}, story.hand(12))
        if rules["match.end"] == "deals":
            for deals in (rules["match.deals"] - 1, rules["match.deals"]):
                yield "the last deal", story.request(*[story.hand(12)] * deals)
            continue
        limit = (
            rules["match.limit"] + 1
            if rules["match.end"] == "elimination"
            else rules["match.target"]
        )
        for total in (limit - 1, limit, limit + 1):
            if (story := _Story(rules, players)).reach(total):
                yield "at the limit", story.request()
        if rules["match.end"] == "elimination":
            yield from _buy_ins(_Story(rules, players), limit)
            yield from _out_together(_Story(rules, players), limit)


def _out_together(story: _Story, limit: int) -> Iterator[tuple[str, Json]]:
    """The last seat is left with whatever seat 1 is."""
    if story.players > 2 and story.reach(limit):
        for hand in story.hands:
            hand["left"][-1] = hand["left"][1]
        yield "two go out together", story.request()
        yield "two go out together", story.request({"buy_in": 1})


def _buy_ins(story: _Story, limit: int) -> Iterator[tuple[str, Json]]:
    yield "a buy-in too soon", story.request(story.hand(12), {"buy_in": 1})
    for _ in range(_MOST_BUY_INS):
        if not story.reach(limit):
            return
        yield "staying out", story.request({"retire": 1})
        story.hands.append({"buy_in": 1})
        yield "a buy-in", story.request()
        yield "after a buy-in", story.request(story.hand(12))

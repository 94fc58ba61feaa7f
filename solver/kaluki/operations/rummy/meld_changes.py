"""The `layoff` and `swap` operations share this request, and most of their steps."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from kaluki.card_reading import within_limit
from kaluki.cards import Cards, names, spell
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.changes import MeldChange
from kaluki.games.rummy.melds.judge import TableJudge
from kaluki.games.rummy.melds.shapes import RUN, SET, Meld
from kaluki.operations.fields import CardList, Flag, OneOf
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import CardName, Verdict, verdict
from kaluki.operations.rummy.moment import MomentFields, moment_in_words
from kaluki.operations.table_size import TableSizeField
from kaluki.rulesets.ruleset import RuleSet

KIND = OneOf(lambda: {SET: "a set", RUN: "a run"})
_OWN = Flag("It is my own meld").as_option("The meld is the player's own.")


@dataclass
class ChangeRequest(TableSizeField):
    meld: Annotated[Cards, CardList("The meld on the table, low to high")]
    cards: Annotated[Cards, CardList("The cards")]
    own: Annotated[bool, _OWN] = False
    kind: Annotated[str | None, KIND] = None

    @property
    def meld_in_words(self) -> str:
        return meld_in_words(self.meld, self.own)

    @property
    def when(self) -> str:
        return moment_in_words(MomentFields(players=self.players))


class ChangeReply(Verdict):
    reading: list[CardName]
    result: list[CardName] | None


class ChangeOperation(Operation[ChangeRequest, MeldChange]):
    request_type = ChangeRequest
    judge: Callable[[RuleSet, Meld, Cards, bool], MeldChange]

    def rule(self, rules: RuleSet, request: ChangeRequest) -> MeldChange:
        within_limit(request.meld + request.cards)
        readings = rules.part(TableJudge).table_readings(request.meld, request.kind)
        changes = (self.judge(rules, meld, request.cards, request.own) for meld in readings)
        return min(changes, key=lambda change: len(change.breaches))

    def reply(self, result: MeldChange) -> ChangeReply:
        return {
            **verdict(result.breaches),
            "reading": names(result.before.cards),
            "result": None if result.breaches else names(result.after.cards),
        }

    def words(self, rules: RuleSet, request: ChangeRequest, result: MeldChange) -> Words:
        if result.breaches:
            return Words(faults=result.breaches)
        return Words([f"{spell(result.before.cards)} becomes {spell(result.after.cards)}."])

    def judged_case(self, rules: RuleSet, request: ChangeRequest, result: MeldChange) -> Record:
        return result.case


def meld_in_words(cards: Cards, is_own: bool) -> str:
    return f"your own {spell(cards)}" if is_own else spell(cards)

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
from kaluki.text.jokers import turns_on_a_joker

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
        changes = self._under_each_reading(rules, request)
        return min(changes, key=lambda change: len(change.breaches))

    def _under_each_reading(self, rules: RuleSet, request: ChangeRequest) -> list[MeldChange]:
        readings = rules.part(TableJudge).table_readings(request.meld, request.kind)
        return [self.judge(rules, meld, request.cards, request.own) for meld in readings]

    def reply(self, result: MeldChange) -> ChangeReply:
        return {
            **verdict(result.breaches),
            "reading": names(result.before.cards),
            "result": None if result.breaches else names(result.after.cards),
        }

    def words(self, rules: RuleSet, request: ChangeRequest, result: MeldChange) -> Words:
        if result.breaches:
            return Words(faults=result.breaches)
        is_in_doubt = any(change.breaches for change in self._under_each_reading(rules, request))
        change = f"{spell(result.before.cards)} becomes {spell(result.after.cards)}."
        return Words([change], provisos=turns_on_a_joker([result.before] if is_in_doubt else []))

    def judged_case(self, rules: RuleSet, request: ChangeRequest, result: MeldChange) -> Record:
        return result.case


def meld_in_words(cards: Cards, is_own: bool) -> str:
    return f"your own {spell(cards)}" if is_own else spell(cards)

"""The `meld` operation says whether some cards are a meld, and what it is worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict

from kaluki.cards import Card, Cards, is_wild, names, spell, stands_for
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.judge import MeldJudge, MeldVerdict, ValuedMeld
from kaluki.games.rummy.melds.shapes import Kind
from kaluki.operations.fields import CardList, Flag
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import CardName, Verdict, broken
from kaluki.operations.rummy.moment import MomentFields, moment_in_words
from kaluki.operations.table_size import TableSizeField
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

ORDERED = Flag("Jokers stand where they lie", is_rare=True).as_option(
    "A run is given low to high, and a joker stands where it lies."
)
_READINGS_SHOWN, _JOKER_CARDS_SHOWN = 4, 8


@dataclass
class MeldRequest(TableSizeField):
    cards: Annotated[Cards, CardList("The cards")]
    ordered: Annotated[bool, ORDERED] = False


class ReadingJson(TypedDict):
    kind: Kind
    cards: list[CardName]
    value: int


class MeldReply(Verdict):
    value: int | None
    readings: list[ReadingJson]


class MeldOperation(Operation[MeldRequest, MeldVerdict]):
    name = "meld"
    label = "A meld"
    request_type = MeldRequest
    reply_type = MeldReply
    outcome = ("legal", "value")

    def rule(self, rules: RuleSet, request: MeldRequest) -> MeldVerdict:
        return rules.part(MeldJudge).judge(request.cards, request.ordered)

    def reply(self, result: MeldVerdict) -> MeldReply:
        readings, breaches = result
        if breaches:
            return {"legal": False, "broken": broken(breaches), "value": None, "readings": []}
        return {"legal": True, "value": readings[0].value, "readings": readings_json(readings)}

    def question(self, request: MeldRequest) -> list[str]:
        return [moment_in_words(MomentFields(players=request.players)) + spell(request.cards)]

    def summary(self, result: MeldVerdict) -> str:
        if result.breaches:
            return "Not a meld."
        best = result.readings[0]
        return f"A {best.meld.kind} worth {best.value}."

    def words(self, rules: RuleSet, request: MeldRequest, result: MeldVerdict) -> Words:
        if result.breaches:
            return Words(details=[], faults=result.breaches)
        shown = result.readings[:_READINGS_SHOWN]
        details = [f"As a {each.meld.kind}, {value_added_up(rules, each)}." for each in shown]
        if len(result.readings) > _READINGS_SHOWN:
            details.append(f"There are {len(result.readings)} readings in all.")
        return Words(details + _about_jokers(result.readings))

    def judged_case(self, rules: RuleSet, request: MeldRequest, result: MeldVerdict) -> Record:
        return rules.part(MeldJudge).nearest_case(result)


OPERATION = MeldOperation()


def readings_json(readings: Iterable[ValuedMeld]) -> list[ReadingJson]:
    return [
        {"kind": kind, "cards": names(cards), "value": value} for (kind, cards), value in readings
    ]


def added_up(cards: Iterable[Card], each: Sequence[int], total: int) -> str:
    """Show how cards add up, or say that a rule counts them as something other than their sum."""
    if sum(each) != total:
        return f"{spell(cards)}: counted as {total} under these rules"
    return f"{spell(cards)}: {' + '.join(map(str, each))} = {total}"


def value_added_up(rules: RuleSet, reading: ValuedMeld) -> str:
    values = rules.part(MeldJudge).card_values(reading.meld)
    return added_up(reading.meld.cards, values, reading.value)


def _about_jokers(readings: list[ValuedMeld]) -> list[str]:
    jokers = [card for reading in readings for card in reading.meld.cards if is_wild(card)]
    if not jokers:
        return []
    cards = [stands_for(joker) for joker in dict.fromkeys(jokers)]
    if len(cards) > _JOKER_CARDS_SHOWN:
        cards = [*cards[:_JOKER_CARDS_SHOWN], "others"]
    if len(readings) > 1:
        return [f"A joker can stand for {listed(cards, 'or')}. The highest reading counts."]
    return [f"The {'joker stands' if len(jokers) == 1 else 'jokers stand'} for {listed(cards)}."]

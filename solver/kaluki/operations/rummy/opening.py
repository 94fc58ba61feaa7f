"""The `opening` operation says whether some melds open."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, NotRequired

from kaluki.card_reading import within_limit
from kaluki.cards import MOST_CARDS, Cards
from kaluki.errors import InputError
from kaluki.formats.groups import read_melds, spell_groups
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.turns.opening import OpeningVerdict, contract_for, judge_opening, opening_of
from kaluki.operations.fields import CardGroups
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import Verdict, judged
from kaluki.operations.rummy.meld import ORDERED, ReadingJson, readings_json, value_added_up
from kaluki.operations.rummy.moment import MomentFields, moment_in, moment_in_words
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import Contract
from kaluki.text.jokers import turns_on_a_joker
from kaluki.wording import count


@dataclass(kw_only=True)
class OpeningRequest(MomentFields):
    melds: Annotated[list[Cards], CardGroups(read_melds, MOST_CARDS // 2, "The melds")]
    ordered: Annotated[bool, ORDERED] = False


class OpeningResult(NamedTuple):
    verdict: OpeningVerdict
    contract: Contract | None


class OpeningReply(Verdict):
    points: int | None
    melds: list[ReadingJson]
    contract: NotRequired[str]


class OpeningOperation(Operation[OpeningRequest, OpeningResult]):
    name = "opening"
    label = "An opening"
    request_type = OpeningRequest
    reply_type = OpeningReply
    outcome = ("legal", "points")

    def rule(self, rules: RuleSet, request: OpeningRequest) -> OpeningResult:
        moment = moment_in(rules, request)
        if not request.melds:
            raise InputError("`melds` needs at least one meld", code="bad-request")
        within_limit(sum(request.melds, ()))
        verdict = judge_opening(rules, request.melds, request.ordered, moment)
        contract = contract_for(rules, moment.deal_number)
        return OpeningResult(verdict, contract if contract.sets + contract.runs else None)

    def reply(self, result: OpeningResult) -> OpeningReply:
        reply: OpeningReply = {
            "legal": not result.verdict.breaches,
            "points": result.verdict.points,
            "melds": readings_json(result.verdict.chosen),
        }
        if result.contract:
            reply["contract"] = str(result.contract)
        return judged(result.verdict.breaches, reply)

    def question(self, request: OpeningRequest) -> list[str]:
        return [f"{moment_in_words(request)}Open with {spell_groups(request.melds)}?"]

    def summary(self, result: OpeningResult) -> str:
        if result.verdict.points is None:
            return "Does not open."
        opens = "Does not open" if result.verdict.breaches else "Opens"
        if result.contract:
            return f"{opens}: the contract is {result.contract}."
        return f"{opens}, with {count(result.verdict.points, 'point')}."

    def words(self, rules: RuleSet, request: OpeningRequest, result: OpeningResult) -> Words:
        verdict = result.verdict
        details = [f"{value_added_up(rules, each)}." for each in verdict.chosen]
        counting = rules.definitions.fact("opening", "opening_points")
        if counting and counting.is_house and verdict.points is not None:
            details.append(f"A house rule counts that as {verdict.points}.")
        provisos = _about_jokers(rules, request, verdict)
        return Words(details, faults=verdict.breaches or None, provisos=provisos)

    def judged_case(self, rules: RuleSet, request: OpeningRequest, result: OpeningResult) -> Record:
        melds = [reading.meld for reading in result.verdict.chosen]
        return opening_of(rules, melds, moment_in(rules, request))


OPERATION = OpeningOperation()


def _about_jokers(rules: RuleSet, request: OpeningRequest, verdict: OpeningVerdict) -> list[str]:
    """Compare the best reading of an opening with the one that a game would try first."""
    if verdict.breaches or request.ordered:
        return []
    first = [rules.part(MeldJudge).as_laid(cards).readings[0] for cards in request.melds]
    pairs = zip(verdict.chosen, first, strict=True)
    differing = {best.meld: usual.meld for best, usual in pairs if best != usual}
    if not differing:
        return []
    pinned = [reading.meld.cards for reading in first]
    other = judge_opening(rules, pinned, ordered=True, moment=moment_in(rules, request))
    usual = spell_groups([meld.cards for meld in differing.values()])
    points = count(other.points or 0, "point")
    if other.breaches:
        return [*turns_on_a_joker([*differing]), f"With {usual}, for {points}, it does not open."]
    return [f"It also opens with {usual}, for {points}, which is how a game reads these cards."]

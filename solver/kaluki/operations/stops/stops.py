"""The `stops` operation says what happens when some cards are led, one after another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, NamedTuple, NotRequired

from kaluki.cards import NAMES, Card, Cards, names, spell
from kaluki.errors import InputError
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.stops.bank import open_bank
from kaluki.games.stops.rows import lead_case
from kaluki.games.stops.sequences import (
    Position,
    check_deck,
    held_claims,
    label_of,
    lead,
    require_a_stop,
)
from kaluki.operations.fields import CardList, OneCard, Seat, in_range
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import CardName, Count, Verdict, judged
from kaluki.operations.stops.hands import check_hands, hands_field, hands_in_words, player
from kaluki.operations.stops.lone_lead import LoneLead, judge_lone_lead
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.wording import count, listed, sentence

_LEADER = Seat("Who leads, or played last").as_option(
    "Who leads first, or played last, counted from 1. Default: whoever holds the card led."
)
_HANDS = hands_field().as_option(
    "Every hand, clockwise, with / between them. With one or none, only the lead is judged.",
    "HANDS",
)
_AFTER = OneCard("The card that stopped play, if any").as_option(
    "The card that last stopped play.", "CARD"
)


@dataclass(kw_only=True)
class StopsRequest:
    hands: Annotated[Sequence[Cards], _HANDS] = ()
    leader: Annotated[int | None, _LEADER] = None
    leads: Annotated[Cards, CardList("The card led", may_be_empty=True)]
    after: Annotated[Card | None, _AFTER] = None

    @property
    def is_whole_table(self) -> bool:
        return len(self.hands) > 1

    @property
    def first(self) -> int:
        """Return the seat that leads first or played last, which by default holds the card led."""
        if self.leader is not None:
            return in_range("leader", self.leader, 0, max(0, len(self.hands) - 1))
        if not self.leads:
            raise InputError("say who leads or played last, or which card is led")
        return next((seat for seat, hand in enumerate(self.hands) if self.leads[0] in hand), 0)


class StopsResult(NamedTuple):
    positions: list[Position]  # There is one at the start, and one after each legal lead.
    held: dict[str, list[int]]  # These compartments are won before play.
    breaches: Breaches
    leader: int | None
    passed: list[int]
    pass_fee: int
    lone: LoneLead | None = None  # It is set if only the lead could be judged.

    @property
    def end(self) -> Position:
        return self.positions[-1]

    @property
    def claims(self) -> dict[str, int]:
        return {name: seats[0] for name, seats in self.held.items()} | dict(self.end.claims)


class StopsReply(Verdict):
    played: list[CardName]
    claims: dict[str, Count]
    out: Count | None
    leader: Count | None
    passed: list[Count]
    stopped_by: list[str]
    unclaimed_by: list[str]
    pass_fee: Count
    shared: NotRequired[dict[str, list[Count]]]


class StopsOperation(Operation[StopsRequest, StopsResult]):
    name = "stops"
    label = "Caliente lead"
    request_type = StopsRequest
    reply_type = StopsReply
    outcome = ("legal", "played", "claims", "out", "leader", "pass_fee")

    def rule(self, rules: RuleSet, request: StopsRequest) -> StopsResult:
        if not request.is_whole_table:
            return _lead_alone(rules, request)
        hands, after = tuple(request.hands), request.after
        check_hands(rules, hands, played=(after,) if after else ())
        positions = [Position(rules, hands, last=request.first, after=after)]
        require_a_stop(positions[0])
        breaches: Breaches = ()
        for card in request.leads:
            result = _led_by_its_holder(positions[-1], card)
            if isinstance(result, Refusal):
                breaches = result.breaches
                break
            positions.append(result)
        leader = positions[-1].leader
        passed = [] if leader is None else positions[-1].passers(leader)
        held = {} if after else held_claims(rules, hands)
        pass_fee = open_bank(rules, players=1).pass_fee(seat=0) if passed else 0
        return StopsResult(positions, held, breaches, leader, passed, pass_fee)

    def reply(self, result: StopsResult) -> StopsReply:
        reply: StopsReply = {
            "legal": not result.breaches,
            "played": names(card for _, card in result.end.played),
            "claims": result.claims,
            "out": result.end.out,
            "leader": result.leader,
            "passed": result.passed,
            "stopped_by": [breach.clause.id for breach in result.end.stop],
            "unclaimed_by": [breach.clause.id for breach in result.end.missed],
            "pass_fee": result.pass_fee,
        }
        if shared := {name: seats for name, seats in result.held.items() if len(seats) > 1}:
            reply["shared"] = shared
        return judged(result.breaches, reply)

    def question(self, request: StopsRequest) -> list[str]:
        if not request.is_whole_table:
            held = [f"You hold {spell(hand)}." for hand in request.hands]
            stop = f"{NAMES[request.after]} stopped play. " if request.after else ""
            return [*held, f"{stop}You lead {spell(request.leads)}{'' if stop else ' first'}."]
        who = player(request.first).capitalize()
        if request.after:
            start = f"{who} stopped play with {NAMES[request.after]}."
        else:
            start = f"{who} has the first lead."
        return [*hands_in_words(request.hands), f"{start} {_leads_in_words(request)}"]

    def is_yes(self, result: StopsResult) -> bool | None:
        """Tell whether the leads are legal. Return None if play is stuck, with nobody to lead."""
        if result.breaches or result.lone:
            return not result.breaches
        return None if result.leader is None and result.end.out is None else True

    def summary(self, result: StopsResult) -> str:
        if result.breaches:
            return "Not a legal lead."
        if result.lone:
            return "A legal lead."
        winners = result.held | {name: [seat] for name, seat in result.end.claims}
        won = "".join(f" {each}" for each in _who_wins(result.end.rules, winners))
        if result.end.out is not None:
            return f"{player(result.end.out).capitalize()} goes out.{won}"
        if result.leader is None:
            return f"Nobody may lead.{won}"
        fee = f" Each who passes pays {count(result.pass_fee, 'coin')}." if result.pass_fee else ""
        return f"{player(result.leader).capitalize()} leads next.{fee}{won}"

    def words(self, rules: RuleSet, request: StopsRequest, result: StopsResult) -> Words:
        if result.lone:
            rest = [] if result.breaches else ["What follows it depends on the other hands."]
            return Words(rest, faults=result.breaches or None, provisos=result.lone.provisos)
        details = ["A money card wins by being held."] if result.held else []
        details += [_story(before, after) for before, after in pairwise(result.positions)]
        return Words(details, faults=result.breaches or None)

    def judged_case(
        self, rules: RuleSet, request: StopsRequest, result: StopsResult
    ) -> Record | None:
        if not result.end.played:
            return None
        start, (seat, led) = result.positions[0], result.end.played[0]
        return lead_case(start.players(), (seat - start.last) % len(start.hands), led)

    def rests_on(self, request: StopsRequest, result: StopsResult) -> list[str]:
        keys = []
        if len(result.end.played) > len(request.leads):
            keys.append("lead.following")
        if result.claims:
            keys.append("board.compartments")
        if len(result.claims) > 1:
            keys.append("claim.overlap")
        if any(breach.clause.id == "claim-first" for breach in result.end.missed):
            keys.append("claim.rivals")
        return keys


OPERATION = StopsOperation()


def _lead_alone(rules: RuleSet, request: StopsRequest) -> StopsResult:
    if len(request.leads) != 1 or request.first:
        hint = "Give every hand, with / between them, or ask about one card that you lead."
        raise InputError("that depends on the other players' hands", hint, "bad-request")
    hand, (led,) = sum(request.hands, ()), request.leads
    check_deck((*(hand or (led,)), *filter(None, [request.after])))
    lone = judge_lone_lead(rules, hand, led, request.after)
    require_a_stop(lone.start)
    after_the_lead = [] if lone.breaches else [lone.start._replace(played=((0, led),))]
    leader = request.first if lone.breaches else None  # After a refusal, the lead is still theirs.
    return StopsResult([lone.start, *after_the_lead], {}, lone.breaches, leader, [], 0, lone)


def _led_by_its_holder(position: Position, card: Card) -> Position | Refusal:
    """Lead a card. One that is in no hand is taken to be led by whoever played last."""
    if position.out is not None:
        case = Record(in_turn=True, in_order=False, available=True, expected="the round is over")
        return Refusal(position.rules.scope("move").check(case))
    holder = position.holder(card)
    return lead(position, position.last if holder is None else holder, card)


def _leads_in_words(request: StopsRequest) -> str:
    if not request.leads:
        return "Who leads?"
    for seat, hand in enumerate(request.hands):
        if len(request.leads) == 1 and request.leads[0] in hand:
            return f"{player(seat).capitalize()} leads {spell(request.leads)}."
    return f"Led: {spell(request.leads)}."


def _who_wins(rules: RuleSet, winners: dict[str, list[int]]) -> list[str]:
    labels: dict[tuple[int, ...], list[str]] = {}
    for name in winners:
        labels.setdefault(tuple(winners[name]), []).append(label_of(rules, name))
    sentences = []
    for seats, won in labels.items():
        who, verb = listed(map(player, seats)), "split" if seats[1:] else "wins"
        sentences.append(sentence(f"{who} {verb} the coins on {listed(won)}"))
    return sentences


def _story(before: Position, after: Position) -> str:
    (leader, led), *followers = after.played[len(before.played) :]
    plays = [f"{player(leader).capitalize()} leads {NAMES[led]}"]
    plays += [f"{player(seat)} plays {NAMES[card]}" for seat, card in followers]
    claims = after.claims[len(before.claims) :]
    won = _who_wins(after.rules, {name: [seat] for name, seat in claims})
    notes = map(after.rules.refusal, after.missed[len(before.missed) :] + after.stop)
    return " ".join([", ".join(plays) + ".", *won, *notes])

"""Kaluki's `score` operation gives the standings and the money after a list of hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired

from kaluki.cards import spell
from kaluki.formats.sheets import entries
from kaluki.formats.sheets.writing import NO_WINNER, line_of
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.rummy.scores.standings import Accounts, sit_down
from kaluki.operations import scores
from kaluki.operations.fields import Json, Step, Steps
from kaluki.operations.operation import Operation, Words
from kaluki.operations.replies import Count, verdict
from kaluki.operations.rummy.score_entries import ENTRY, Entered, enter
from kaluki.operations.score_entries import late_seats, shared_in_words, shared_label
from kaluki.rulesets.limits import MOST_ENTRIES
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count, listed

Refused = Literal["hand", "buy-in"]

_ENDED_EARLY = (
    "No source says how to stop early. Our suggestion: the best score that is still in wins the "
    "match, and any pool."
)


@dataclass
class MatchRequest:
    players: Annotated[tuple[str, ...], scores.Players()]
    hands: Annotated[list[Step[entries.RummyEntry]], Steps("entry", ENTRY, MOST_ENTRIES)]


@dataclass(kw_only=True)
class MatchTotals(scores.Totals):
    accounts: Accounts
    refused: Refused = "hand"
    has_kaluki: bool = False
    is_ended_early: bool = False
    deal_number: int = 1  # This is the number of the next hand.


class _Standing(scores.ScoreReply, Accounts):
    pass


class MatchReply(_Standing):
    broken: NotRequired[list[str]]
    at: NotRequired[Count]
    refused: NotRequired[Refused]


class MatchOperation(Operation[MatchRequest, MatchTotals]):
    name = "score"
    request_type = MatchRequest
    reply_type = MatchReply
    outcome = scores.OUTCOME

    def rule(self, rules: RuleSet, request: MatchRequest) -> MatchTotals:
        players = request.players
        standings = sit_down(rules, len(players), late_seats(request.hands, len(players)))
        totals = MatchTotals(players=players, accounts=standings.accounts())
        for at, step in enumerate(request.hands):
            with step.reached() as entry:
                entered = enter(standings, players, entry)
            if isinstance(entered, Refusal):
                totals.breaches, totals.refused_at = entered.breaches, at
                totals.refused = "buy-in" if isinstance(entry, entries.BuyInEntry) else "hand"
                break
            before, standings = standings, entered.standings
            totals.has_kaluki |= bool(entered.outcome and entered.outcome.kaluki)
            if not isinstance(entry, entries.Sum):
                labels, away = _labels(players, entry, entered), standings.away & before.away
                totals.add_row(*labels, before.scores, standings.scores, away)
            totals.flag(at, entered.impossible)
        totals.accounts = accounts = standings.accounts()
        totals.winners, totals.may_buy_in = accounts["winners"], accounts["may_buy_in"]
        totals.figures, totals.money = accounts["scores"], accounts["money"]
        totals.out, totals.away = accounts["out"], accounts["away"]
        totals.deal_number, totals.is_ended_early = standings.deal_number, standings.is_ended
        return totals

    def reply(self, result: MatchTotals) -> Json:
        standing: _Standing = {**result.reply(), **result.accounts}
        if not result.breaches:
            return standing
        refusal = {"at": result.refused_at, "refused": result.refused}
        return {**verdict(result.breaches), **standing, **refusal}

    def at_issue(self, reply: Json) -> dict[str, object]:
        """Return what a doubt must change to be worth raising, including which entry is refused."""
        return {**super().at_issue(reply), "at": reply.get("at")}

    def question(self, request: MatchRequest) -> list[str]:
        story = "; then ".join(step.in_words(_entry_in_words) for step in request.hands)
        return [f"{story[:1].upper()}{story[1:]}."]

    def summary(self, result: MatchTotals) -> str:
        if result.breaches:
            return f"Not a legal {result.refused}."
        return scores.standing_in_words(result, result.figures, result.out)

    def lone_summary(self, result: MatchTotals) -> str:
        balances = zip(result.players, result.money, strict=True)
        money = ", ".join(f"{name} {coins:+}" for name, coins in balances)
        if any(result.money) and not result.breaches:
            return f"{self.summary(result)} Money: {money}."
        return self.summary(result)

    def words(self, rules: RuleSet, request: MatchRequest, result: MatchTotals) -> Words:
        if result.breaches:
            return Words(faults=result.breaches)
        details = result.flags_in_words()
        for seat in result.out:
            offer = ", and may buy in" if seat in result.may_buy_in else ""
            details.append(f"{result.players[seat]} is out{offer}.")
        if result.is_ended_early:
            details.append(_ENDED_EARLY)
        return Words(details + scores.debts_in_words(result.players, result.accounts["debts"]))

    def judged_case(self, rules: RuleSet, request: MatchRequest, result: MatchTotals) -> Record:
        return Record(kaluki=result.has_kaluki)

    def rests_on(self, request: MatchRequest, result: MatchTotals) -> list[str]:
        has_paid = any(result.money) and not result.breaches
        return ["stakes.payers", "stakes.pool"] if has_paid else []


OPERATION = MatchOperation()


def _labels(players: Sequence[str], entry: entries.RummyEntry, entered: Entered) -> tuple[str, str]:
    """Return a row's label, and the entry much as a sheet would have it."""
    if outcome := entered.outcome:
        label = f"hand {entered.standings.deals}"
        if outcome.winner is None:
            return label, f"{label} ({NO_WINNER})"
        return label, f"{label} ({players[outcome.winner]} {'kaluki' if outcome.kaluki else 'out'})"
    if isinstance(entry, entries.SharedEntry):
        return shared_label(entry), line_of(players, entry)
    match entry:
        case entries.BuyInEntry():
            return "buy-in", line_of(players, entry)
        case entries.RetireEntry():
            return "retire", line_of(players, entry)
        case entries.Calls(by_seat):
            made = (f"{name} {n}" for name, n in zip(players, by_seat, strict=False) if n)
            return "calls", f"calls: {', '.join(made)}"
    return "void", "void"


def _entry_in_words(entry: entries.RummyEntry) -> str:
    if isinstance(entry, entries.SharedEntry):
        return shared_in_words(entry, "point")
    match entry:
        case entries.BuyInEntry(seat):
            return f"player {seat + 1} buys in"
        case entries.RetireEntry(seat):
            return f"player {seat + 1} retires"
        case entries.Calls(by_seat):
            made = enumerate(by_seat, 1)
            return listed(f"player {seat} makes {count(n, 'call')}" for seat, n in made if n)
        case entries.Hand(winner=int(winner)):
            return f"player {winner + 1} goes out{_how_it_ended(entry)}"
        case entries.Hand():
            return f"the stock runs out{_how_it_ended(entry)}"
    return "nobody goes out"


def _how_it_ended(hand: entries.Hand) -> str:
    words = " with a kaluki" if hand.kaluki else ""
    if hand.round is not None:
        words += f" in round {hand.round}"
    losers = []
    for seat, left in enumerate(hand.left or ()):
        if left:
            holding = left if isinstance(left, int) else spell(left)
            unopened = ", unopened" if seat in hand.unopened else ""
            losers.append(f"player {seat + 1} with {holding}{unopened}")
    return f"{words}, leaving {listed(losers)}" if losers else words

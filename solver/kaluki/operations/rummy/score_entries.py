"""Read one Kaluki entry of a `score` request, and enter it in the standings."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kaluki.cards import MOST_CARDS, Cards
from kaluki.errors import InputError
from kaluki.formats.sheets import entries
from kaluki.formats.sheets.entries import Hand, RummyEntry, SharedEntry
from kaluki.games.moves import Refusal
from kaluki.games.rummy.pack import require_supply
from kaluki.games.rummy.scores.hand_score import (
    is_laid_at_once,
    needs_an_unopened_hand,
    needs_the_cards,
)
from kaluki.games.rummy.scores.standings import HandResult, Standings
from kaluki.operations.fields import CardList, Field, Flag, Json, Whole, in_range, require_at_most
from kaluki.operations.requests import optional
from kaluki.operations.rummy import written_scores
from kaluki.operations.rummy.moment import round_in
from kaluki.operations.score_entries import SEATS, EntryField, each_seat, seat_in, wrong_totals
from kaluki.operations.scores import by_seat
from kaluki.rulesets.limits import MOST_POINTS
from kaluki.wording import count

_KEYS_OF_A_HAND = ("winner", "left", "kaluki", "opened", "unopened", "round")
_NO_FLAT_SCORE = "These rules have no flat score for never opening, so give the cards or points."


class _CardsOrPoints(Field):
    def read(self, key: str, value: Any) -> Cards | int:
        if isinstance(value, list | str):
            return CardList(may_be_empty=True).read(key, value)
        return in_range(key, value, 0, MOST_POINTS)


def _read_entry(data: Json) -> RummyEntry:
    if (seat := optional(data, "buy_in", Whole())) is not None:
        return entries.BuyInEntry(seat)
    if (seat := optional(data, "retire", Whole())) is not None:
        return entries.RetireEntry(seat)
    if optional(data, "void", Flag()):
        return entries.Void()
    if (calls := optional(data, "calls", each_seat(Whole()))) is not None:
        return entries.Calls(calls)
    return Hand(
        winner=optional(data, "winner", Whole()),
        left=optional(data, "left", each_seat(_CardsOrPoints())),
        kaluki=optional(data, "kaluki", Flag()) or False,
        unopened=optional(data, "unopened", SEATS) or (),
        opened=optional(data, "opened", each_seat(Flag())),
        round=optional(data, "round", Whole()),
    )


ENTRY = EntryField((*_KEYS_OF_A_HAND, "buy_in", "retire", "void", "calls"), _read_entry)


class Entered(NamedTuple):
    standings: Standings
    impossible: Sequence[str] = ()  # These say why the entry cannot be right.
    outcome: HandResult | None = None


def enter(standings: Standings, players: tuple[str, ...], entry: RummyEntry) -> Entered | Refusal:
    if isinstance(entry, SharedEntry):
        return _shared(standings, players, entry)
    if isinstance(entry, entries.BuyInEntry):
        seat = in_range("buy_in", entry.seat, 0, len(players) - 1)
        after = standings.buy_in(seat, players[seat])
        return after if isinstance(after, Refusal) else Entered(after)
    if isinstance(entry, entries.RetireEntry):
        seat = in_range("retire", entry.seat, 0, len(players) - 1)
        if not standings.out[seat]:
            raise InputError(f"{players[seat]} is still in, and so has no buy-in to turn down")
        return Entered(standings.retire(seat))
    standings = standings.retire(*standings.just_out)
    if standings.winners:
        raise InputError("the match was already over")
    if isinstance(entry, entries.Void):
        return Entered(standings)
    if isinstance(entry, entries.Calls):
        return Entered(_pay_for_calls(standings, players, entry.by_seat))
    if isinstance(entry, entries.Scores):
        return _scores(standings, players, entry)
    return _hand(standings, players, entry)


def _shared(standings: Standings, players: tuple[str, ...], entry: SharedEntry) -> Entered:
    if isinstance(entry, entries.Sum):
        return Entered(standings, [*wrong_totals(entry, players, standings.scores)])
    if isinstance(entry, entries.End):
        return Entered(standings.end())
    if isinstance(entry, entries.NewRules):
        return Entered(standings.under(entry.rules))
    seat = seat_in(entry, players)
    if isinstance(entry, entries.Join):
        return Entered(standings.join(seat, players[seat], entry.score))
    if isinstance(entry, entries.Leave):
        return Entered(standings.leave(seat, players[seat]))
    if seat in standings.away:
        raise InputError(written_scores.absence(standings, players, seat))
    points = standings.against(-entry.amount if entry.is_bonus else entry.amount)
    return Entered(standings.adding({seat: points}))


def _scores(standings: Standings, players: tuple[str, ...], row: entries.Scores) -> Entered:
    if not (hand := written_scores.hand_in_grid(standings, players, row)):
        return Entered(standings)
    outcome, points = hand
    impossible = [*written_scores.impossible_scores(standings, players, outcome, points)]
    winner, due = outcome.winner, standings.points_for(outcome)
    if row.are_totals and winner is not None and points.get(winner, 0) < min(0, due[winner]):
        name = players[winner]
        impossible.append(f"{name}'s total falls, with no bonus or buy-in to explain it.")
    return Entered(standings.after_hand(outcome, points), impossible, outcome)


def _hand(standings: Standings, players: tuple[str, ...], hand: Hand) -> Entered | Refusal:
    left, points = list(by_seat("left", hand.left, len(players))), {}
    if hand.written and hand.winner is None and not hand.has_no_winner:
        in_play = {seat: left[seat] for seat in standings.playing}
        winner = written_scores.winner_by_numbers(standings, players, in_play, are_scores=False)
        hand = hand._replace(winner=winner)
    if hand.written and (winner := hand.winner) is not None:
        gain = left[winner]
        if isinstance(gain, int) and (gain < 0 or standings.rules["score.method"] == "winner"):
            points, left[winner] = {winner: gain} if gain else {}, 0
    outcome = _outcome(standings, players, hand._replace(left=left))
    if breaches := standings.breaches(outcome, players):
        return Refusal(breaches)
    is_only_the_gain = any(gain > 0 for gain in points.values())
    uncounted = {
        seat for seat, each in enumerate(left) if each is None or (is_only_the_gain and not each)
    }
    impossible = list(
        written_scores.impossible_holdings(standings, players, outcome, hand.written, uncounted)
    )
    below_zero = {seat: n for seat, n in enumerate(left) if isinstance(n, int) and n < 0}
    counted = [0 if seat in below_zero else each for seat, each in enumerate(outcome.left)]
    after = standings.after_hand(outcome._replace(left=counted), points | below_zero)
    return Entered(after, impossible, outcome)


def _pay_for_calls(
    standings: Standings, players: tuple[str, ...], made: Sequence[int | None]
) -> Standings:
    most = min(standings.rules["call.limit"], MOST_CARDS)
    for seat, calls in enumerate(by_seat("calls", made, len(players))):
        if calls and standings.out[seat]:
            raise InputError(f"{players[seat]} is out of the match")
        if not 0 <= (calls or 0) <= most:
            raise InputError(f"{players[seat]} can make at most {count(most, 'call')} in a deal")
        standings = standings.pay_for_calls(seat, calls or 0)
    return standings


def _unopened(hand: Hand, players: int) -> set[int]:
    require_at_most("unopened", len(hand.unopened), players)
    unopened = {in_range("unopened", seat, 0, players - 1) for seat in hand.unopened}
    for seat, opened in enumerate(by_seat("opened", hand.opened, players)):
        if opened is False:
            unopened.add(seat)
        elif opened and seat in unopened:
            raise InputError("`opened` and `unopened` disagree", code="bad-request")
    return unopened


def _outcome(standings: Standings, players: tuple[str, ...], hand: Hand) -> HandResult:
    rules, winner = standings.rules, hand.winner
    if winner is None:
        written_scores.require_scoring_without_a_winner(rules, hand.has_no_winner)
        if hand.kaluki or hand.round is not None:
            raise InputError("`kaluki` and `round` tell how somebody went out, and nobody has")
    unopened = _unopened(hand, len(players))
    if winner is not None and in_range("winner", winner, 0, len(players) - 1) in unopened:
        raise InputError(f"{players[winner]} went out, and so had opened")
    losers, kaluki = {seat for seat in standings.playing if seat != winner}, hand.kaluki
    if is_laid_at_once(rules, standings.deal_number):
        unopened, kaluki = losers, winner is not None
    holdings: list[Cards | int] = []
    for seat, left in enumerate(by_seat("left", hand.left, len(players))):
        name, opened = players[seat], seat not in unopened
        if standings.out[seat] and (left or seat == winner):
            raise InputError(written_scores.absence(standings, players, seat))
        if seat == winner and left:
            raise InputError(f"{name} went out, and so has nothing left")
        if not (standings.out[seat] or seat == winner or isinstance(left, tuple)):
            if left is None and (opened or needs_an_unopened_hand(rules, losers <= unopened)):
                raise InputError(f"{name}'s points are missing", "" if opened else _NO_FLAT_SCORE)
            if needs_the_cards(rules, opened):
                problem = (
                    f"these rules look at the cards left, and only points are given for {name}"
                )
                raise InputError(problem, "Write the cards, each with its suit.", "needs-cards")
        holdings.append(0 if left is None else left)
    if not hand.written:  # A sheet is flagged instead, so that it still opens.
        held = (card for left in holdings if isinstance(left, tuple) for card in left)
        require_supply(rules, held)
    return HandResult(winner, holdings, kaluki, unopened, round_in(rules, hand.round))

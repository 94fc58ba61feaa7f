"""Make sense of a hand as a sheet has it, and say why it cannot be right, if so."""

from collections.abc import Iterator, Mapping, Sequence

from kaluki.errors import InputError, Question
from kaluki.formats.sheets.entries import AsWritten, Scores
from kaluki.games.rummy.melds.judge import penalty
from kaluki.games.rummy.pack import shortage
from kaluki.games.rummy.scores.hand_score import scores_without_a_winner
from kaluki.games.rummy.scores.possible_scores import largest_hand, possible_scores, possible_sums
from kaluki.games.rummy.scores.standings import HandResult, Standings
from kaluki.operations.scores import MARK_THE_WINNER
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import count, listed, sentence

Players = Sequence[str]
_IF_ABSENT = "For somebody who is not playing, add a `join: NAME` or `leave: NAME` line."
_IF_HANDS_ARE_COUNTED = "If you score a hand that nobody won, use the rule `empty-stock-scores`."


def require_scoring_without_a_winner(rules: RuleSet, is_said: bool) -> None:
    """Refuse a hand with no winner unless the rules score one. `is_said` means a sheet says so."""
    if scores_without_a_winner(rules):
        return
    if is_said:
        problem = "under these rules, a hand that nobody won is void and scores nothing"
        raise InputError(problem, f"Write `void`. {_IF_HANDS_ARE_COUNTED}")
    raise InputError("nobody is marked as out", f"{MARK_THE_WINNER} {_IF_HANDS_ARE_COUNTED}")


def winner_by_numbers(
    standings: Standings, players: Players, numbers: Mapping[int, object], are_scores: bool
) -> int | None:
    """Find the winner, if any, from the `numbers` of the seats still in, when none is marked."""
    all_lose = all(isinstance(n, int) and standings.against(n) > 0 for n in numbers.values())
    if are_scores and all_lose and scores_without_a_winner(standings.rules):
        return None
    lowest = [seat for seat, number in numbers.items() if isinstance(number, int) and number < 0]
    if lowest[1:]:
        problem = "are the numbers with a minus penalties, or does more than one player gain?"
        raise Question(problem, "Write penalties with no sign, and `out` for the winner.")
    lowest = lowest or [seat for seat, number in numbers.items() if number == 0]
    gainers = [seat for seat in numbers if seat not in lowest]
    could_be_a_gain = standings.rules["score.method"] == "winner" and len(gainers) == 1
    if could_be_a_gain and isinstance(numbers[gainers[0]], int) and lowest:
        if are_scores or lowest[1:]:
            return gainers[0]
        gainer, other, points = players[gainers[0]], players[lowest[0]], numbers[gainers[0]]
        problem = f"did {gainer} win {points}, or did {other} go out and leave {gainer} with that?"
        raise InputError(problem, MARK_THE_WINNER)
    if len(lowest) == 1:
        return lowest[0]
    if not lowest:
        require_scoring_without_a_winner(standings.rules, is_said=False)
        return None
    who = listed((players[seat] for seat in lowest), "or")
    raise InputError(f"who went out, {who}?", f"{MARK_THE_WINNER} {_IF_ABSENT}")


def hand_in_grid(
    standings: Standings, players: Players, row: Scores
) -> tuple[HandResult, dict[int, int]] | None:
    """Return a grid row's hand and the points that the row fixes, or None if nobody scored."""
    points = {}
    for seat, number in enumerate(row.numbers):
        if number is not None:
            points[seat] = number - standings.scores[seat] if row.are_totals else number
            if points[seat] and standings.out[seat]:
                raise InputError(absence(standings, players, seat))
    points = {seat: points[seat] for seat in standings.playing if seat in points}
    if row.winner is None and not any(points.values()):
        if row.are_totals or len(points) in (0, len(standings.playing)):
            return None
        unscored = listed(players[seat] for seat in standings.playing if seat not in points)
        raise InputError(f"the points of {unscored} are missing", "If nobody won, write `void`.")
    in_play = {seat: points.get(seat, 0) for seat in standings.playing}
    fallen = [players[seat] for seat, change in in_play.items() if change < 0]
    winner, may_all_fall = row.winner, scores_without_a_winner(standings.rules)
    if row.has_no_winner:
        require_scoring_without_a_winner(standings.rules, is_said=True)
    elif winner is None:
        if row.are_totals and fallen[1:] and not (may_all_fall and len(fallen) == len(in_play)):
            raise InputError(f"the running totals of {listed(fallen)} fall in one hand")
        winner = winner_by_numbers(standings, players, in_play, are_scores=True)
    if winner is not None and standings.out[winner]:
        raise InputError(absence(standings, players, winner))
    left = [0 if seat == winner else max(0, in_play.get(seat, 0)) for seat in range(len(players))]
    outcome = HandResult(winner, left, row.kaluki)
    if standings.rules["score.method"] == "winner":
        if winner is not None:
            return outcome, in_play if in_play[winner] else {}
        points = {seat: -abs(number) for seat, number in points.items()}
    for seat in set(standings.playing) - set(points) - {winner}:
        raise InputError(f"{players[seat]}'s points are missing", _IF_ABSENT)
    return outcome, points


def absence(standings: Standings, players: Players, seat: int) -> str:
    if seat in standings.away:
        return f"{players[seat]} {'has left' if seat in standings.gone else 'has not yet joined'}"
    return f"{players[seat]} is out of the match"


def impossible_scores(
    standings: Standings, players: Players, outcome: HandResult, points: Mapping[int, int]
) -> Iterator[str]:
    rules = standings.rules
    possible = possible_scores(rules, largest_hand(rules, standings.deal_number))
    if not possible or rules["score.method"] != "losers":
        return
    for seat, score in points.items():
        if seat != outcome.winner and score not in possible:
            yield f"{players[seat]} cannot score {score} in one hand: {_why_not(score, possible)}."


def _why_not(points: int, possible: frozenset[int]) -> str:
    if points > max(possible):
        return f"the most is {max(possible)}"
    if points < min(possible):
        return f"a loser holds at least one card, so the least is {min(possible)}"
    return "no cards add up to that"


def impossible_holdings(
    standings: Standings,
    players: Players,
    outcome: HandResult,
    written: AsWritten | None,
    uncounted: set[int],
) -> Iterator[str]:
    """Yield why the cards left cannot be right, passing over the `uncounted` seats."""
    rules = standings.rules
    most, named = largest_hand(rules, standings.deal_number), list[int]()
    for seat in sorted(set(standings.playing) - uncounted - {outcome.winner}):
        name, left = players[seat], outcome.left[seat]
        points = left if isinstance(left, int) else sum(penalty(rules, card) for card in left)
        named += written.cards.get(seat, ()) if written and isinstance(left, int) else ()
        named += () if isinstance(left, int) else left
        if not isinstance(left, int) and len(left) > most:
            yield f"{name} cannot hold {count(len(left), 'card')}: the most is {most}."
        elif points not in (possible := possible_sums(rules, most)):
            yield f"{name} cannot be left with {points}: {_why_not(points, possible)}."
        if written and written.sums.get(seat, points) not in (
            points,
            standings.scores[seat] + points,
        ):
            yield f"{name}'s cards add up to {points}, not {written.sums[seat]}."
    if problem := shortage(rules, named):
        yield sentence(problem)

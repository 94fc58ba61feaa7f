"""Count what happens in one hand of each game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kaluki.formulas.nodes import const
from kaluki.games.rummy import state as rummy
from kaluki.games.rummy.engine import apply
from kaluki.games.rummy.moves import Draw
from kaluki.games.rummy.search.best_play import best_plan_opens
from kaluki.games.stops import state as stops
from kaluki.games.stops.moves import Lead
from kaluki.games.stops.sequences import board
from kaluki.games.stops.spare import may_take_spare
from kaluki.play.match import Match
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import POKER


class Measure(NamedTuple):
    name: str
    label: str
    is_share: bool = True  # A measure that is not a share is a mean.
    depends_on_bots: bool = True
    fair_share: float = 0  # An edge is measured from this share.


class Count(NamedTuple):
    """A count is the amount, and the number of cases, that one hand adds to a measure."""

    measure: Measure
    amount: float
    cases: int = 1


def counts_in(steps: Sequence[Match]) -> list[Count]:
    """Return the counts of a hand, whose steps run from before the deal to its end."""
    return [*_COUNTS_BY_GAME[steps[0].state.rules.game.name](steps)]


def _edge(first: int, end: Match) -> Count:
    winner, players = end.state.went_out, len(end.state.players)
    label = "First player's wins, beyond a fair share"
    measure = Measure("first_player_edge", label, fair_share=1 / players)
    return Count(measure, winner == first, winner is not None)


def _opens_on_first_draw(dealt: rummy.State) -> bool:
    """Tell whether the hand could open with the stock's card, whatever the bot chose to do."""
    drawn = dealt if dealt.turn else apply(dealt, dealt.in_turn, Draw())
    return isinstance(drawn, rummy.State) and drawn.turn is not None and best_plan_opens(drawn.turn)


def _of_a_hand(steps: Sequence[Match]) -> Iterator[Count]:
    states = [step.state for step in steps if isinstance(step.state, rummy.State)]
    dealt, end = states[1], states[-1]
    label = "First player could open on the first draw"
    measure = Measure("opens_on_first_draw", label, depends_on_bots=False)
    yield Count(measure, _opens_on_first_draw(dealt))

    turns_taken: dict[int, int] = {}
    for before, after in pairwise(states[1:]):
        turns_taken |= {seat: before.rounds[seat] for seat in after.opened - before.opened}
    label = "Own turns until opening, of those who do"
    measure = Measure("turns_until_opening", label, is_share=False)
    yield Count(measure, sum(turns_taken.values()), len(turns_taken))
    players, measure = len(end.players), Measure("never_opens", "Players who never open")
    yield Count(measure, players - len(end.opened), players)

    turns = sum(end.rounds) - players + (end.went_out is not None)
    yield Count(Measure("hand_length", "Turns in a hand, of all players", is_share=False), turns)
    is_kaluki = end.ending is not None and end.ending.result.kaluki
    yield Count(Measure("kalukis", "Hands won with a kaluki"), is_kaluki)
    yield Count(Measure("void_hands", "Void hands"), end.ending is None)
    yield _edge(dealt.in_turn, steps[-1])

    points = sum(map(abs, end.standings.scores))
    yield Count(Measure("points", "Points scored in a hand", is_share=False), points)
    if _is_for_stakes(end.rules):
        money = (b - a for a, b in zip(dealt.standings.money, end.standings.money, strict=True))
        paid = sum(-change for change in money if change < 0)
        yield Count(Measure("stakes_paid", "Stakes paid in a hand", is_share=False), paid)


def _is_for_stakes(rules: RuleSet) -> bool:
    return bool(rules["call.price"]) or rules.scope("settlement").fact("loser_pays") is not const(0)


def _of_a_round(steps: Sequence[Match]) -> Iterator[Count]:
    states = [step.state for step in steps if isinstance(step.state, stops.State)]
    fresh, end = states[0], states[-1]
    anted = fresh.bank.ante(states[1].dealer).board
    won = {award.compartment for award in end.awards}
    by_bots = end.rules["claim.by"] != "holding" or may_take_spare(end.rules)
    for name, winners, label in end.rules.part(board):
        if winners and len(winners[0]) > 1:
            pays = Measure(f"pays_{name}", f"Rounds in which {label} pays", depends_on_bots=by_bots)
            yield Count(pays, name in won)
            # Coins stay until they are won, so in the long run all that goes in is paid out.
            size = Measure(f"size_{name}", f"Coins on {label} when it pays", is_share=False)
            yield Count(size._replace(depends_on_bots=by_bots), anted[name], name in won)
    if POKER in anted:
        pot = sum(award.coins for award in end.awards if award.compartment == POKER)
        yield Count(Measure("poker_pot", "Coins won in the poker", is_share=False), pot)
    leads = sum(isinstance(made.move, Lead) for made in steps[-1].history())
    yield Count(Measure("hand_length", "Leads in a round", is_share=False), leads)
    yield Count(Measure("void_hands", "Rounds in which nobody goes out"), end.went_out is None)
    leaders = (state.to_act for state in states if state.phase == "lead")
    yield _edge(next(leaders, end.seated[0]), steps[-1])
    left = sum(map(len, end.hands))
    yield Count(Measure("cards_left", "Cards left in hand at the end", is_share=False), left)


_COUNTS_BY_GAME = {"rummy": _of_a_hand, "stops": _of_a_round}

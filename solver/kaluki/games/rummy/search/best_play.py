"""Find the best play of a turn, with as little searching as will prove it best."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from kaluki.cards import has_joker, jokers_in
from kaluki.errors import Undecided
from kaluki.formulas.implication import plainly_implies
from kaluki.games.rummy.melds.shapes import SET
from kaluki.games.rummy.moves import TableMove
from kaluki.games.rummy.search.bound import NO_WAY
from kaluki.games.rummy.search.branch_and_bound import Plan, PlanSearch
from kaluki.games.rummy.search.supply import Supply
from kaluki.games.rummy.turns.turn import Turn, can_end_now, played

_STEPS_OF_A_QUICK_TRY = 3000


@lru_cache(maxsize=16)  # a hint, a bot and the list of moves often ask about the same turn
def best_plan(turn: Turn) -> Plan | None:
    """The legal end of this turn that leaves fewest cards, if there is any legal end."""
    return _better_plan(turn, turn.duties.fewest_left, NO_WAY)


def best_plan_again(turn: Turn, earlier: Turn, its_best: Plan | None) -> Plan | None:
    """For the same cards under other rules. It is as good as `best_plan`, and often much sooner."""
    good_enough, is_stricter = turn.duties.fewest_left, _is_stricter(turn, earlier)
    if not its_best:
        return None if is_stricter else best_plan(turn)
    if is_stricter:
        good_enough = max(good_enough, len(its_best.left))
    # Of two plans that lay as much, the best is one that opens.
    if (is_stricter or its_best.opens or turn.opened) and _is_legal(turn, its_best):
        return _better_plan(turn, good_enough, len(its_best.left)) or its_best
    return _better_plan(turn, good_enough, NO_WAY)


def any_plan(turn: Turn) -> Plan | None:
    return _better_plan(turn, NO_WAY - 1, NO_WAY)


def can_open(turn: Turn) -> bool:
    """Whether some melds make an opening, however the turn would then end."""
    return PlanSearch(Supply(turn), NO_WAY).can_open()


def could_open(turn: Turn) -> bool:
    """Whether the best plan would open."""
    if not can_open(turn):
        return False
    # Where nothing can be laid without opening, any plan that lays a card will show it.
    held, needs_the_best = len(turn.hand), turn.duties.lays_unopened(turn.early)
    plan = best_plan(turn) if needs_the_best else _better_plan(turn, held - 1, to_beat=held)
    return bool(plan and plan.opens)


def openings(turn: Turn) -> Iterator[tuple[tuple[TableMove, ...], Turn]]:
    """Ways to open that lay no more than they must, the most promising first."""
    return PlanSearch(Supply(turn), good_enough=-1).openings()


def _scopes_in_play(turn: Turn) -> list[str]:
    """Besides the turn's duties."""
    scopes = ["meld"]
    if turn.table or turn.duties.minds_the_table:
        scopes.append("layoff")
    if any(has_joker(meld.cards) for meld in turn.table):
        scopes.append("swap")
    return scopes


def _is_stricter(turn: Turn, other: Turn) -> bool:
    """Whether every legal way to play this turn is plainly legal in the other too."""
    ours, theirs = turn.duties, other.duties
    if ours.opening_test is not theirs.opening_test and not turn.opened:
        return False
    # A swap frees as many jokers as it may. Stricter clauses can free fewer, and that can help.
    if any(meld.kind == SET and jokers_in(meld.cards) > 1 for meld in turn.table) and any(
        turn.rules.scope(s).legal is not other.rules.scope(s).legal for s in ("meld", "swap")
    ):
        return False
    verdicts = [(ours.turn_test, theirs.turn_test)]
    verdicts += [
        (turn.rules.scope(s).legal, other.rules.scope(s).legal) for s in _scopes_in_play(turn)
    ]
    minds_the_table = ours.minds_the_table or theirs.minds_the_table
    return not minds_the_table and all(plainly_implies(*pair) for pair in verdicts)


def _is_legal(turn: Turn, plan: Plan) -> bool:
    after = played(turn, plan.moves)
    if not after or after.is_open != (turn.opened or plan.opens):
        return False
    return can_end_now(after)


def _better_plan(turn: Turn, good_enough: int, to_beat: int) -> Plan | None:
    if to_beat <= good_enough:
        return None
    if turn.only_discards:
        return Plan((), turn.hand, opens=False) if can_end_now(turn) else None
    supply = Supply(turn)
    if plan := _quick_plan(supply, good_enough):
        return plan
    if _may_check_the_opening_last(supply):
        search = PlanSearch(supply, good_enough, to_beat)
        search.steps_left = _STEPS_OF_A_QUICK_TRY
        with suppress(Undecided):
            plan = search.run_opening_last()
            if plan or to_beat <= len(turn.hand):  # otherwise it would do to lay nothing
                return plan
    search = PlanSearch(supply, good_enough, to_beat)
    plan = search.run()
    if supply.borrowable and turn.duties.minds_early_swaps and not turn.is_open:
        return _opening_before_swaps(supply, good_enough, search.fewest) or plan
    return plan


def _quick_plan(supply: Supply, good_enough: int) -> Plan | None:
    """A hand that makes very many melds can usually go out with few jokers in each."""
    if not supply.has_long_suit():
        return None
    for jokers_in_a_piece in range(1, min(supply.most_jokers, 3)):
        search = PlanSearch(Supply(supply.turn, jokers_in_a_piece), good_enough, good_enough + 1)
        search.steps_left = _STEPS_OF_A_QUICK_TRY
        with suppress(Undecided):
            if plan := search.run():
                return plan
    return None


def _may_check_the_opening_last(supply: Supply) -> bool:
    """A long suit opens in thousands of ways, and most plans hold one of them."""
    turn = supply.turn
    if turn.opened or turn.new_melds or not supply.has_long_suit():
        return False
    order_matters = supply.borrowable and turn.duties.minds_early_swaps
    return not order_matters and not turn.duties.lays_unopened(turn.early)


def _opening_before_swaps(supply: Supply, good_enough: int, to_beat: int) -> Plan | None:
    """A joker freed after the opening may still join the opening melds.

    A search that lays each meld whole cannot see that. It is rare, so first ask whether the order
    of the swaps costs anything.
    """
    in_order = PlanSearch(
        supply, good_enough
    )  # with nothing to beat, as its bound is blind to this
    # A card that was taken may yet join a meld that is laid already, which `can_open` cannot see.
    if to_beat <= good_enough or not (supply.turn.new_melds or in_order.can_open()):
        return None
    in_any_order = PlanSearch(supply, good_enough, to_beat, any_order=True).run()
    if not in_any_order:
        return None
    best, good_enough = None, max(good_enough, len(in_any_order.left))
    for opening, after in in_order.openings():
        if rest := _better_plan(after, good_enough, to_beat):
            best, to_beat = Plan(opening + rest.moves, rest.left, opens=True), len(rest.left)
            if to_beat <= good_enough:
                break
    return best

"""Find the best play of a turn. `docs/about/search.md` explains the search with a worked hand."""

from collections.abc import Iterator
from functools import lru_cache

from kaluki.cards import has_joker, jokers_in
from kaluki.formulas.implication import plainly_implies
from kaluki.games.rummy.melds.shapes import SET
from kaluki.games.rummy.moves import TableMove
from kaluki.games.rummy.search.bound import NO_WAY
from kaluki.games.rummy.search.branch_and_bound import Plan, PlanSearch
from kaluki.games.rummy.search.supply import Supply
from kaluki.games.rummy.turns.turn import Turn, can_end_now, played


@lru_cache(maxsize=16)  # A hint, a bot and the list of moves often ask about the same turn.
def best_plan(turn: Turn) -> Plan | None:
    """Return the legal end of this turn that leaves fewest cards, if there is any legal end.

    Of two plans that lay as much, the best is one that opens.
    """
    return _better_plan(turn, turn.requirements.fewest_left, NO_WAY)


def any_plan(turn: Turn) -> Plan | None:
    return _better_plan(turn, NO_WAY - 1, NO_WAY)


def can_open(turn: Turn) -> bool:
    """Say whether some melds make an opening, however the turn would then end."""
    return PlanSearch(Supply(turn), NO_WAY).can_open()


def best_plan_opens(turn: Turn) -> bool:
    if not can_open(turn):
        return False
    # Where nothing can be laid without opening, any plan that lays a card will show it.
    held, needs_the_best = len(turn.hand), turn.requirements.lays_unopened(turn.early)
    plan = best_plan(turn) if needs_the_best else _better_plan(turn, held - 1, to_beat=held)
    return bool(plan and plan.opens)


def openings(turn: Turn) -> Iterator[tuple[tuple[TableMove, ...], Turn]]:
    """Yield the ways to open that lay no more than they must, the most promising first."""
    return PlanSearch(Supply(turn), good_enough=-1).openings()


def _better_plan(turn: Turn, good_enough: int, to_beat: int) -> Plan | None:
    """Return the best plan that leaves fewer cards than `to_beat`, or one that is good enough."""
    if to_beat <= good_enough:
        return None
    if turn.only_discards:
        return _laying_nothing(turn)
    if turn.requirements.lays_all_or_nothing and to_beat > 1:
        whole = _better_plan(turn, good_enough=0, to_beat=1)
        return whole or (_laying_nothing(turn) if len(turn.hand) < to_beat else None)
    # Most runs of a long suit hold several jokers. They are left out until they prove to be needed.
    supply = Supply(turn, jokers_in_a_long_run=1)
    search = PlanSearch(supply, good_enough, to_beat)
    if plan := search.run():
        # A plan that does not open must give way to an equal one that does.
        to_beat = len(plan.left) + (0 if turn.opened or plan.opens else 1)
    if supply.long_suits and to_beat > good_enough:
        jokers = supply.jokers_for_long_runs(to_beat, search.spend)
        if jokers > 1:
            supply = Supply(turn, jokers_in_a_long_run=jokers)
            search = PlanSearch(supply, good_enough, to_beat)
            plan = search.run() or plan
    if supply.borrowable and turn.requirements.reads_swap_order and not turn.is_open:
        return _opening_before_swaps(supply, good_enough, search.fewest) or plan
    return plan


def _laying_nothing(turn: Turn) -> Plan | None:
    return Plan((), turn.hand, opens=False) if can_end_now(turn) else None


def _opening_before_swaps(supply: Supply, good_enough: int, to_beat: int) -> Plan | None:
    """Look for a better plan in which a joker, freed after the opening, joins the opening melds.

    The search lays each meld whole, so it cannot see that. Here each opening is played out, and
    the rest of the turn is searched from there, but only if the order of the swaps costs anything.
    """
    if to_beat <= good_enough:
        return None
    # Its bound misses such plans, so it gets no `to_beat`.
    in_order = PlanSearch(supply, good_enough)
    # A card that was taken may yet join a meld that is laid already, which `can_open` cannot see.
    if not (supply.turn.new_melds or in_order.can_open()):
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


def best_plan_again(turn: Turn, earlier: Turn, its_best: Plan | None) -> Plan | None:
    """Return a plan as good as `best_plan`, given the best for the same cards under other rules."""
    good_enough, is_stricter = turn.requirements.fewest_left, _is_stricter(turn, earlier)
    if not its_best:
        return None if is_stricter else best_plan(turn)
    if is_stricter:
        good_enough = max(good_enough, len(its_best.left))
    # An earlier plan that does not open sets no limit, since an equal plan may now open.
    if (is_stricter or its_best.opens or turn.opened) and is_legal(turn, its_best):
        return _better_plan(turn, good_enough, len(its_best.left)) or its_best
    return _better_plan(turn, good_enough, NO_WAY)


def is_legal(turn: Turn, plan: Plan) -> bool:
    after = played(turn, plan.moves)
    if not after or after.is_open != (turn.opened or plan.opens):
        return False
    return can_end_now(after)


def _is_stricter(turn: Turn, other: Turn) -> bool:
    """Say whether every legal way to play this turn is plainly legal in the other too."""
    ours, theirs = turn.requirements, other.requirements
    if ours.reads_the_table or theirs.reads_the_table:
        return False
    if ours.opening_test is not theirs.opening_test and not turn.opened:
        return False
    scopes = ["meld", "layoff"] if turn.table else ["meld"]
    if any(has_joker(meld.cards) for meld in turn.table):
        scopes.append("swap")
    tests = {name: (turn.rules.scope(name).legal, other.rules.scope(name).legal) for name in scopes}
    # A swap frees as many jokers as it may. Stricter clauses can free fewer, and that can help.
    can_free_two = any(meld.kind == SET and jokers_in(meld.cards) > 1 for meld in turn.table)
    if can_free_two and any(a is not b for a, b in (tests["meld"], tests["swap"])):
        return False
    tests["turn"] = ours.turn_test, theirs.turn_test
    return all(plainly_implies(*pair) for pair in tests.values())

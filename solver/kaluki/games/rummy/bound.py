"""The fewest cards that could be left, with no duties and no limit on changing a table meld."""

from collections.abc import Callable, Mapping, Sequence

from kaluki.cards import Card
from kaluki.games.rummy.pieces import BITS, FIELD, GUARDS, ONE, Piece

NO_WAY = 1000
_ONES = sum(ONE.values())


def lower_bound(
    by_lowest: Mapping[Card, Sequence[Piece]],
    borrowable: int,
    most_jokers: int,
    spend: Callable[[int], None],
) -> Callable[[int, int], int]:
    """A function of the naturals and jokers in hand. It is the hottest loop, so it is a closure."""
    # Indexed by jokers plus those that may be borrowed, which is never below nothing.
    known = [
        {0: NO_WAY if spare < borrowable else 0 if 0 in by_lowest else spare - borrowable}
        for spare in range(most_jokers + 2 * borrowable + 1)
    ]
    top = len(known) - 1

    # With no joker left, most cards can join nothing, and are counted without a search.
    reachable = 0
    for pieces in by_lowest.values():
        for need, laid, _, _ in pieces:
            if laid <= 0 or borrowable:
                reachable |= need
    stranded = ~(((reachable | reachable >> 1) & _ONES) * FIELD)

    def solve(naturals: int, spare: int) -> int:
        if not spare and (idle := naturals & stranded):
            left = known[0].get(naturals - idle)
            left = solve(naturals - idle, 0) if left is None else left
            return left + idle.bit_count() + (idle & ~_ONES).bit_count()
        card, least = ((naturals & -naturals).bit_length() - 1) // BITS, NO_WAY
        for need, laid, _, _ in by_lowest.get(card, ()):
            if laid <= spare and not (rest := naturals - need) & GUARDS:
                after = spare - laid if spare - laid < top else top
                left = known[after].get(rest)
                if left is None:
                    left = solve(rest, after)
                if left < least:
                    least = left
                    if not left:
                        break
        if least > 1:
            left = known[spare].get(rest := naturals - ONE[card])
            left = 1 + (solve(rest, spare) if left is None else left)
            if left < least:
                least = left
        known[spare][naturals] = least
        if not len(known[spare]) & 1023:
            spend(1024)
        return least

    def least_left(naturals: int, jokers: int) -> int:
        left = known[jokers + borrowable].get(naturals)
        return solve(naturals, jokers + borrowable) if left is None else left

    return least_left

"""Work out a lower bound for the search: the fewest cards that some pieces could leave.

The bound ignores the turn's requirements, and lets a table meld be changed any number of times.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from kaluki.cards import ONE, Card, Packed, among, every_copy, holds, pack, size_of
from kaluki.games.rummy.search.pieces import Piece

NO_WAY = 1000
ONLY_JOKERS = 0  # This stands for the first card of a piece that has no natural one.
MANY_PIECES = 200
_PIECES_IN_A_STEP = 64
# A bound takes the naturals and jokers in hand, and a limit that its result never exceeds.
LowerBound = Callable[[Packed, int, int], int]


def by_first_card(
    pieces: Iterable[Piece], first: Callable[[Packed], Card]
) -> dict[Card, list[Piece]]:
    groups: dict[Card, list[Piece]] = {}
    for piece in pieces:
        card = first(piece.naturals) if piece.naturals else ONLY_JOKERS
        groups.setdefault(card, []).append(piece)
    return groups


def lower_bound(
    groups: Mapping[Card, Sequence[Piece]],
    first: Callable[[Packed], Card],
    jokers: int,
    borrowable: int,
    spend: Callable[[int], None],
) -> LowerBound:
    """Return the bound for pieces that are grouped by their first card.

    A joker may be laid before the swap that frees it is looked at. So jokers are counted as
    `spare`, which includes those that could be borrowed, and all must be paid back by the end.
    This is the hottest loop, so it is a closure.
    """
    pieces = [piece for group in groups.values() for piece in group]
    most_spare, is_large = jokers + 2 * borrowable, len(pieces) > MANY_PIECES
    swaps = [piece.ways[0].laid for piece in pieces if piece.jokers < 0] if borrowable else []
    frees_a_joker = every_copy([pack(swap.swapped_in) for swap in swaps])
    can_join = [every_copy([p.naturals for p in pieces if p.jokers <= n]) for n in (0, 1)]
    exact: list[dict[Packed, int]] = [{} for _ in range(most_spare + 1)]
    at_least: list[dict[Packed, int]] = [{} for _ in range(most_spare + 1)]
    for spare in range(borrowable, most_spare + 1):
        exact[spare][0] = 0 if ONLY_JOKERS in groups else spare - borrowable

    def solve(naturals: Packed, spare: int, limit: int) -> int:
        can_lay, stranded = spare - borrowable, 0
        if borrowable:  # It takes at least one card to free a joker.
            can_lay += size_of(among(naturals, frees_a_joker))
            if can_lay < 0:
                return limit
        # With few jokers left most cards can join nothing, and are counted without a search.
        if can_lay < len(can_join) and (rest := among(naturals, can_join[can_lay])) != naturals:
            stranded, naturals = size_of(naturals - rest), rest
        known = exact[spare].get(naturals)
        if known is not None:
            return stranded + known if stranded + known < limit else limit
        least = wanted = limit - stranded
        if at_least[spare].get(naturals, 0) >= wanted:
            return limit
        card, can_lay = first(naturals), can_lay if can_lay < spare else spare
        group = groups.get(card, ())
        for needed, laid, _, _ in group:
            if laid <= can_lay and holds(naturals, needed):
                after = spare - laid
                least = solve(naturals - needed, after if after < most_spare else most_spare, least)
                if not least:
                    break
        if least > 1:
            least = 1 + solve(naturals - ONE[card], spare, least - 1)
        (exact if least < wanted else at_least)[spare][naturals] = least
        if is_large:
            spend(1 + len(group) // _PIECES_IN_A_STEP)
        return stranded + least

    return lambda naturals, jokers, limit: solve(naturals, jokers + borrowable, limit)

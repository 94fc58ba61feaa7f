"""Best play stated in Z3, over the same clauses and with none of the search's code."""

from collections import Counter

import z3

from kaluki.cards import JOKER, RANKS, WILD, rank_of, suit_of
from kaluki.games.rummy.facts import SET
from kaluki.games.rummy.opening import contract_for
from kaluki.games.rummy.turn import Turn
from kaluki.proofs.facts import Slots
from kaluki.proofs.situations.base import legal
from kaluki.proofs.situations.melds import Melds
from kaluki.proofs.situations.turns import TableMeld, WholeTurn
from kaluki.proofs.solver import Solver
from kaluki.proofs.terms import any_of, at_most, bit, equal, minus, total


def fewest_left(turn: Turn) -> int | None:
    """The fewest cards that a legal turn leaves before its discard; None if no turn is legal."""
    rules, hand = turn.rules, Counter(card for card in turn.hand if card != JOKER)
    wild = turn.hand.count(JOKER) + sum(card >= WILD for meld in turn.table for card in meld.cards)
    by_rank, by_suit = (
        Counter(map(rank_of, hand.elements())),
        Counter(map(suit_of, hand.elements())),
    )
    longest = max([0, *by_rank.values(), *by_suit.values()]) + wild
    shortest = min(rules["set.min_size"], rules["run.min_size"])
    rows = [
        Slots(max(1, min(longest, len(turn.hand) // n)))
        for n in range(1, max(1, len(turn.hand) // shortest) + 1)
    ]
    melds, table = Melds(rows, [rules]), []
    deal = next(n for n in range(melds.deals) if contract_for(rules, n) == turn.contract)
    given = [melds.deal == deal]
    for meld, own in zip(turn.table, turn.own, strict=True):
        first = meld.cards[0]
        grown = (
            len(meld.cards)
            + wild
            + (by_rank[rank_of(first)] if meld.kind == SET else by_suit[suit_of(first)])
        )
        table.append(
            TableMeld(len(meld.cards), grown if meld.kind == SET else min(grown, len(RANKS) + 1))
        )
        given += [table[-1].before.holds(meld), table[-1].own == own]
    whole = WholeTurn(melds, table)
    for row in [*rows, *(meld.after for meld in table)]:
        known = [*hand, *(card for meld in turn.table for card in meld.cards if card < WILD)]
        given += [
            z3.Implies(real, any_of(face == card for card in known))
            for real, face in row.natural_faces
        ]
    played = {
        card: total(
            [*(row.copies_of(card) for row in rows), *(m.copies_played(card) for m in table)]
        )
        for card in dict.fromkeys(known)
    }
    given += [at_most(copies, hand[card]) for card, copies in played.items()]
    kept = total(minus(hand[card], played[card]) for card in hand)
    given += [
        equal(total([whole.kept, bit(whole.keeps_taken)]), kept),
        equal(whole.jokers_used, total([whole.freed, turn.hand.count(JOKER)])),
        whole.opened == turn.opened,
        whole.taken == (turn.took or 0),
        whole.keeps_taken
        == (z3.Not(at_most(hand[turn.took], played[turn.took])) if turn.took else False),
    ]
    solver = Solver(
        [
            *whole.given(),
            *given,
            whole.steps_are_legal(rules),
            legal(rules, "turn", whole.facts(rules)),
        ]
    )
    fewest = None
    while model := solver.find(*([] if fewest is None else [z3.ULT(whole.left, fewest)])):
        fewest = model[whole.left]
    return fewest

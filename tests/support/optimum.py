"""State best play in Z3, over the same clauses and with none of the search's code."""

from collections import Counter

from in_z3 import slots_hold
from kaluki.cards import JOKER, RANKS, WILD, rank_of, suit_of
from kaluki.games.rummy.melds.shapes import SET
from kaluki.proofs.encoding.bits import at_most, bit, equal, less, total
from kaluki.proofs.encoding.logic import any_of, iff, implies
from kaluki.proofs.encoding.solver import Solver, Unknowns
from kaluki.proofs.spaces.openings import SymbolicMelds
from kaluki.proofs.spaces.whole_turn import SymbolicTableMeld, WholeTurn


def _unknown_turn(unknowns, turn):
    """Return an unknown turn with room for anything that this hand could do to this table."""
    rules, naturals = turn.rules, [card for card in turn.hand if card != JOKER]
    wild = turn.hand.count(JOKER) + sum(card >= WILD for meld in turn.table for card in meld.cards)
    by_rank, by_suit = Counter(map(rank_of, naturals)), Counter(map(suit_of, naturals))
    longest = max([0, *by_rank.values(), *by_suit.values()]) + wild
    most_melds = max(1, len(turn.hand) // min(rules["set.min_size"], rules["run.min_size"]))
    lengths = [max(1, min(longest, len(turn.hand) // n)) for n in range(1, most_melds + 1)]
    melds, table = SymbolicMelds(unknowns, [rules], lengths), []
    for meld, own in zip(turn.table, turn.own, strict=True):
        first, size = meld.cards[0], len(meld.cards)
        as_run = min(size + wild + by_suit[suit_of(first)], len(RANKS) + 1)
        grown = size + wild + by_rank[rank_of(first)] if meld.kind == SET else as_run
        table.append(SymbolicTableMeld(unknowns, rules, size, grown))
        unknowns.require(slots_hold(table[-1].before, meld), iff(table[-1].own, own))
    unknowns.require(*(equal(melds.moment[k], v) for k, v in turn.moment._asdict().items()))
    return WholeTurn(unknowns, melds, table)


def fewest_left(turn):
    """Return the fewest cards that a legal turn leaves before its discard, or None if none is."""
    rules, unknowns = turn.rules, Unknowns()
    whole, hand = _unknown_turn(unknowns, turn), Counter(c for c in turn.hand if c != JOKER)
    known = {*hand, *(card for meld in turn.table for card in meld.cards if card < WILD)}
    for real, face in (each for row in whole.lying for each in row.naturals):
        unknowns.require(implies(real, any_of(equal(face, card) for card in sorted(known))))
    played = {
        card: total(row.copies_of(card) for row in whole.melds.rows)
        + total(meld.copies_played(card) for meld in whole.table)
        for card in sorted(known)
    }
    kept = hand.total() - total(played.values())
    unknowns.require(
        *(at_most(copies, hand[card]) for card, copies in played.items()),
        equal(whole.kept + bit(whole.keeps_taken), kept),
        equal(whole.jokers_used, whole.freed + turn.hand.count(JOKER)),
        iff(whole.opened, turn.opened),
        equal(whole.taken, turn.took or 0),
        iff(whole.keeps_taken, less(played[turn.took], hand[turn.took]) if turn.took else False),
    )
    solver, fewest = Solver(unknowns), None
    solver.add(whole.steps_are_legal(rules), whole.case(rules)[rules.scope("turn").legal])
    while model := solver.find(fewest is None or less(whole.left, fewest)):
        fewest = model[whole.left]
    return fewest

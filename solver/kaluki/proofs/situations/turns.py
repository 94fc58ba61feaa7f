"""A whole turn: new melds, and on each table meld a swap and then an addition."""

from collections.abc import Sequence
from typing import Any

import z3

from kaluki.cards import DECK, JOKER, NAMES, Cards, in_hand_order, names, rank_of, unpinned
from kaluki.games.moves import Facts, Move
from kaluki.games.rummy.changes import cards_added
from kaluki.oracle.operation import Reply
from kaluki.oracle.turns import LARGEST_HAND, move_data
from kaluki.proofs.facts import Growth, Slots, most_copies
from kaluki.proofs.situations.base import Situation, legal
from kaluki.proofs.situations.melds import Melds, cards_offered, change_facts, meld_is_legal
from kaluki.proofs.solver import Model
from kaluki.proofs.terms import (
    TRUE,
    Z,
    all_of,
    any_of,
    at_most,
    bit,
    both,
    choose,
    count,
    equal,
    largest,
    minus,
    total,
)
from kaluki.rulesets.ruleset import RuleSet

TAKEN, WILD_CARD = 1, 2  # what is discarded; 0 is any other card, and 3 is none


class TableMeld:
    def __init__(self, length: int, grown: int) -> None:
        self.before, self.middle, self.after = Slots(length), Slots(grown), Slots(grown)
        self.swap, self.layoff = Growth(self.before, self.middle), Growth(self.middle, self.after)
        self.own = z3.FreshBool()

    def given(self) -> Z:
        rows = (self.before, self.middle, self.after)
        absent = z3.Implies(self.after.used[0], self.before.used[0])
        return both(
            *(row.well_formed() for row in rows),
            self.swap.is_swap(),
            self.layoff.is_layoff(),
            absent,
        )

    def is_legal(self, rules: RuleSet) -> Z:
        return both(
            z3.Implies(self.before.used[0], meld_is_legal(self.before, rules)),
            z3.Implies(
                self.swap.matches, legal(rules, "swap", change_facts(self.swap, rules, self.own))
            ),
            z3.Implies(
                self.layoff.added != 0,
                legal(rules, "layoff", change_facts(self.layoff, rules, self.own)),
            ),
        )

    def copies_played(self, face: Z) -> Z:
        return minus(self.after.copies_of(face), self.before.copies_of(face))


class WholeTurn:
    """The turn vocabulary. `games.rummy.duties` counts the same facts from real moves."""

    def __init__(self, melds: Melds, table: list[TableMeld]) -> None:
        self.melds, self.table = melds, table
        self.opened, self.took, self.keeps_taken, self.adds_first = (
            z3.FreshBool() for _ in range(4)
        )
        self.first = [z3.FreshBool() for _ in melds.rows]  # the melds laid before any swap
        self.taken = z3.FreshConst(z3.BitVecSort(6))
        self.kept, self.kept_jokers = (z3.FreshConst(z3.BitVecSort(5)) for _ in range(2))
        self.discard = z3.FreshConst(z3.BitVecSort(2))
        self.left = total([self.kept, self.kept_jokers, bit(self.keeps_taken)])
        self.freed = total(meld.swap.freed for meld in table)
        self.added = total(meld.layoff.added for meld in table)
        self.jokers_added = [minus(meld.after.jokers, meld.middle.jokers) for meld in table]
        self.jokers_used = total(
            [*(row.jokers for row in melds.rows), *self.jokers_added, self.kept_jokers]
        )
        self.holds_taken = [both(self.took, row.copies_of(self.taken) != 0) for row in melds.rows]
        self.took_added = both(
            self.took, any_of(meld.copies_played(self.taken) != 0 for meld in table)
        )
        self.took_played = any_of([self.took_added, *self.holds_taken])

    def given(self) -> list[Z]:
        held = [self.kept != 0, self.keeps_taken, self.kept_jokers != 0, self.left == 0]
        return [
            *self.melds.given(),
            *(meld.given() for meld in self.table),
            *(
                z3.Implies(first, row.used[0])
                for first, row in zip(self.first, self.melds.rows, strict=True)
            ),
            *(z3.Implies(self.discard == kind, test) for kind, test in enumerate(held)),
            at_most(self.freed, self.jokers_used),
            self.took == any_of([self.took_played, self.keeps_taken]),
            z3.If(
                self.took,
                both(z3.ULE(DECK[0], self.taken), z3.ULE(self.taken, DECK[-1])),
                self.taken == 0,
            ),
        ]

    def steps_are_legal(self, rules: RuleSet) -> Z:
        draw = legal(rules, "draw", Facts(from_discards=self.took, opened=self.opened))
        return both(
            draw, self.melds.all_legal(rules), *(meld.is_legal(rules) for meld in self.table)
        )

    def facts(self, rules: RuleSet) -> Facts:
        new, first = self.melds.facts(rules, TRUE, 1), self.melds.facts(rules, TRUE, 1, self.first)
        unopened = z3.Not(self.opened)
        opens = both(unopened, legal(rules, "opening", new))
        own_jokers = at_most(first.jokers, minus(self.jokers_used, self.freed))
        unaided = both(opens, legal(rules, "opening", first), own_jokers)
        early = both(unopened, z3.Not(unaided))
        return Facts(
            opened=self.opened,
            opens=opens,
            melds=new.melds,
            plain_melds=count(both(row.used[0], row.jokers == 0) for row in self.melds.rows),
            added=self.added,
            added_early=both(early, self.added != 0, any_of([self.adds_first, z3.Not(opens)])),
            freed=self.freed,
            swapped_early=both(early, self.freed != 0),
            jokers_melded=new.jokers,
            jokers_on_own=total(
                choose(m.own, n, 0) for m, n in zip(self.table, self.jokers_added, strict=True)
            ),
            jokers_on_others=total(
                choose(m.own, 0, n) for m, n in zip(self.table, self.jokers_added, strict=True)
            ),
            took=self.took,
            took_melded=any_of(self.holds_taken),
            took_added=self.took_added,
            took_value=largest(
                choose(holds, value, 0)
                for holds, value in zip(self.holds_taken, new.values, strict=True)
            ),
            left=self.left,
            only_jokers_left=equal(self.left, self.kept_jokers),
            discards_taken=both(self.discard == TAKEN, z3.Not(self.took_played)),
            discards_joker=self.discard == WILD_CARD,
            unaided=unaided,
        )


class TurnSituation(Situation):
    is_complete = False
    bounds = (
        "turns with up to three new melds, of at most 8, 4 and 4 "
        "cards, and one table meld of at most 5"
    )

    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        self.melds, self.target = Melds([Slots(8), Slots(4), Slots(4)], rule_sets), TableMeld(4, 5)
        self.turn = turn = WholeTurn(self.melds, [self.target])
        rows = [*self.melds.rows, self.target.after]
        self.cards = total([*(row.size for row in rows), turn.left])
        self.jokers = total([*(row.jokers for row in rows), turn.kept_jokers])
        self.copies = most_copies(
            [*(face for row in rows for face in row.natural_faces), (turn.keeps_taken, turn.taken)]
        )
        has_hand = any_of(
            [self.melds.rows[0].used[0], turn.added != 0, turn.freed != 0, at_most(2, turn.left)]
        )
        self.given = [*turn.given(), has_hand, at_most(turn.left, LARGEST_HAND)]

    def _facts(self, rules: RuleSet) -> Any:
        return self.turn.facts(rules)

    def possible(self, rules: RuleSet) -> Z:
        supply = both(
            at_most(self.copies, rules["pack.decks"]), at_most(self.jokers, rules["pack.jokers"])
        )
        return both(supply, self.turn.steps_are_legal(rules))

    def showable(self) -> Z:
        """The melds said to come first are an opening, or there are none."""
        unaided = all_of(self.facts(rules).unaided for rules in self.rule_sets)
        return z3.Implies(any_of(self.turn.first), unaided)

    def comparable(self, first: RuleSet, second: RuleSet) -> Z:
        return self.facts(first).opens == self.facts(second).opens

    def _order(self) -> list[Z]:
        turn, target = self.turn, self.target
        flags = (
            z3.Not(turn.opened),
            turn.took,
            turn.adds_first,
            target.own,
            turn.keeps_taken,
            *turn.first,
        )
        rows = (target.before, target.middle, target.after)
        return [
            self.cards,
            self.jokers,
            z3.Concat(*map(bit, flags)),
            turn.discard,
            turn.kept,
            turn.kept_jokers,
            *self.melds.order(),
            *(term for row in rows for term in (row.size, *row.order())),
            turn.taken - DECK[len(DECK) // 2],
        ]

    def request(self, model: Model) -> Reply:
        turn, target = self.turn, self.target
        before, middle, after = (
            row.read(model) for row in (target.before, target.middle, target.after)
        )
        swaps = [Move("swap", cards_offered(before, middle))] * (middle != before)
        adds = [Move("add", cards_added(middle, after))] * (after != middle)
        melds = [
            (Move("meld", c), model[f])
            for c, f in zip(self.melds.read(model), turn.first, strict=True)
            if c
        ]
        first, rest = (
            [move for move, early in melds if early == wanted] for wanted in (True, False)
        )
        moves = first + swaps + (adds + rest if model[turn.adds_first] else rest + adds)
        played = [unpinned(card) for move in moves for card in move.cards]
        taken = model[turn.taken]
        kept = _bystanders((*played, *after.cards, taken), model[turn.kept])
        hand = [
            *played,
            *kept,
            *[JOKER] * model[turn.kept_jokers],
            *[taken] * model[turn.keeps_taken],
        ]
        for _ in range(model[turn.freed]):
            hand.remove(JOKER)
        if discard := (kept[:1], (taken,), (JOKER,), ())[model[turn.discard]]:
            moves.append(Move("discard", discard))
        request: Reply = {
            "op": "turn",
            "hand": names(in_hand_order(hand)),
            "opened": bool(model[turn.opened]),
        }
        if before.cards:
            request |= {"table": [names(before.cards)], "own": [0] * model[target.own]}
        if taken:
            request["took"] = NAMES[taken]
        return {**request, "moves": list(map(move_data, moves)), **self.melds.deal_field(model)}


def _bystanders(used: Cards, wanted: int) -> Cards:
    """Cards that have nothing to do with the example."""
    ranks = set(map(rank_of, used))
    spread = [DECK[(4 + 29 * i) % len(DECK)] for i in range(len(DECK))]
    return tuple(
        sorted((card for card in spread if card not in used), key=lambda c: rank_of(c) in ranks)
    )[:wanted]

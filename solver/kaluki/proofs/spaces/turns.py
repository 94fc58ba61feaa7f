"""Define the space of whole turns, with one meld already on the table."""

from collections.abc import Sequence

from kaluki.cards import DECK, JOKER, NAMES, Card, Cards, in_hand_order, names, rank_of, unpinned
from kaluki.errors import Disputed
from kaluki.formulas.evaluate import Record
from kaluki.games.codec import move_json
from kaluki.games.rummy.melds.changes import add_cards, cards_added, cards_offered
from kaluki.games.rummy.moves import Add, Discard, Lay, Swap, TableMove
from kaluki.games.rummy.turns.turn import Turn, step, whole_turn
from kaluki.operations.fields import Json
from kaluki.operations.rummy.position import LARGEST_HAND
from kaluki.proofs.encoding.bits import Number, at_most, bit, equal, less, smaller, total
from kaluki.proofs.encoding.formulas import SymbolicRecord, commonest
from kaluki.proofs.encoding.logic import Test, all_of, any_of, both, iff, implies, negation
from kaluki.proofs.encoding.ordering import in_order
from kaluki.proofs.encoding.solver import Model
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.proofs.spaces.openings import IN_EARLY_DEALS, SymbolicMelds
from kaluki.proofs.spaces.whole_turn import NO_CARD, SymbolicTableMeld, WholeTurn
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

_NEW_MELDS, _ON_THE_TABLE, _GROWN = (8, 4, 4), 4, 5
_PLAINEST_TAKEN = DECK[len(DECK) // 2]


class TurnSpace(ConcreteSpace):
    def __init__(
        self, scope: str, rule_sets: Sequence[RuleSet], lengths: Sequence[int] = _NEW_MELDS
    ) -> None:
        super().__init__(scope, rule_sets)
        self.bounds = (
            f"turns with up to {len(lengths)} new melds, of at most {listed(map(str, lengths))} "
            f"cards and each laid whole, one table meld of at most {_GROWN}, and no two "
            f"cards alike left in hand, {IN_EARLY_DEALS}"
        )
        self.melds = SymbolicMelds(self.unknowns, rule_sets, lengths)
        self.target = target = SymbolicTableMeld(self.unknowns, rule_sets[0], _ON_THE_TABLE, _GROWN)
        self.turn = turn = WholeTurn(self.unknowns, self.melds, [target])
        self.cards = total([*(row.size for row in turn.lying), turn.left])
        self.jokers = total([*(row.fact("jokers") for row in turn.lying), turn.kept_jokers])
        naturals = [each for row in turn.lying for each in row.naturals]
        self.copies = commonest([*naturals, (turn.keeps_taken, turn.taken)])
        plays = (self.melds.rows[0].exists, target.layoff.adds, target.swap.frees)
        self.unknowns.require(
            any_of([*plays, less(1, turn.left)]),
            at_most(turn.left, LARGEST_HAND),
            # The engine frees as many jokers as it can, and could read a lone card either way.
            equal(turn.freed, smaller(target.swap.offered, target.before.fact("jokers"))),
            *(negation(equal(row.size, 1)) for row in (*self.melds.rows, target.before)),
        )

    def case(self, rules: RuleSet) -> SymbolicRecord:
        return self.turn.case(rules)

    def possible(self, rules: RuleSet) -> Test:
        return both(
            at_most(self.copies, rules["pack.decks"]),
            at_most(self.jokers, rules["pack.jokers"]),
            self.turn.steps_are_legal(rules),
            self.melds.has_enough_pack(rules),
        )

    def showable(self) -> Test:
        """Test that the melds marked `first`, if any, are an opening, and that the hand fits."""
        turn = self.turn
        opens = (both(self._opens(r), turn.first_melds_open(r)) for r in self.rule_sets)
        fits_a_request = at_most(self.cards - self.target.before.size, LARGEST_HAND)
        is_an_opening = implies(any_of(turn.first), all_of(opens))
        return both(is_an_opening, fits_a_request, self.melds.has_own_pack())

    def _opens(self, rules: RuleSet) -> Test:
        return self.case(rules)[rules.linker.shipped.fact(self.scope, "opens")]

    def comparable(self, first: RuleSet, second: RuleSet) -> Test:
        early = (self.turn.first_melds_open(rules) for rules in (first, second))
        return both(iff(self._opens(first), self._opens(second)), iff(*early))

    def _order(self) -> list[Number]:
        turn, target = self.turn, self.target
        flags = (negation(turn.opened), turn.took, turn.adds_first, target.own, turn.keeps_taken)
        return [
            self.cards,
            self.jokers,
            in_order(*map(bit, (*flags, *turn.first))),
            turn.discard,
            turn.kept,
            turn.kept_jokers,
            *self.melds.order(),
            *(number for row in target.rows for number in (row.size, *row.order())),
            (turn.taken - _PLAINEST_TAKEN) % (DECK[-1] + 1),
        ]

    def plainest(self, model: Model) -> Test:
        kept = self._bystanders(model)[: model[self.turn.kept]]
        kept[1:], faces = sorted(kept[1:]), self.turn.kept_faces
        return all_of(equal(faces[i], card) for i, card in enumerate(kept) if i in faces)

    def details(self) -> list[Number]:
        return [*self.melds.details(), *self.turn.kept_faces.values()]

    def is_exact(self, model: Model) -> bool:
        return bool(model[self.showable()])

    def _bystanders(self, model: Model) -> list[Card]:
        """List the cards that the example does not use, with those of unused ranks first."""
        melds = [*self.melds.read(model), self.target.after.read(model)]
        used = [card for meld in melds[:-1] for card in map(unpinned, meld.cards)]
        used += [*melds[-1].cards, model[self.turn.taken]]
        ranks = set(map(rank_of, used))
        spread = (DECK[(4 + 29 * i) % len(DECK)] for i in range(len(DECK)))
        return sorted((c for c in spread if c not in used), key=lambda c: rank_of(c) in ranks)

    def _kept(self, model: Model) -> Cards:
        places, faces = range(model[self.turn.kept]), self.turn.kept_faces
        chosen = {i: model[faces[i]] for i in places if i in faces}
        spare = (card for card in self._bystanders(model) if card not in chosen.values())
        return tuple(chosen.get(i) or next(spare) for i in places)

    def _moves(self, model: Model) -> list[TableMove]:
        turn, target = self.turn, self.target
        before, middle, after = (row.read(model) for row in target.rows)
        swaps = [Swap(cards_offered(before, middle), 0)] if middle != before else []
        adds = [Add(cards_added(middle, after), 0)] if after != middle else []
        own = model[target.own]
        for rules in self.rule_sets if adds else ():
            if add_cards(rules, middle, adds[0].cards, own).after != after:
                adds = [Add(adds[0].cards, 0, model[target.layoff.below])]
        melds = list(zip(self.melds.read(model), turn.first, strict=False))
        first = [Lay(meld.cards) for meld, is_first in melds if model[is_first]]
        rest = [Lay(meld.cards) for meld, is_first in melds if not model[is_first]]
        if model[turn.adds_first]:
            return [*first, *swaps, *adds, *rest]
        return [*first, *swaps, *rest, *adds]

    def _hand(self, model: Model, moves: Sequence[TableMove]) -> Cards:
        turn = self.turn
        hand = [unpinned(card) for move in moves for card in move.cards]
        hand += [*self._kept(model), *(JOKER for _ in range(model[turn.kept_jokers]))]
        if model[turn.keeps_taken]:
            hand.append(model[turn.taken])
        for _ in range(model[turn.freed]):
            hand.remove(JOKER)
        return tuple(in_hand_order(hand))

    def _discard(self, model: Model) -> Card | None:
        return None if model[self.turn.discard] == NO_CARD else model[self.turn.thrown] or JOKER

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        moves, before = self._moves(model), self.target.before.read(model)
        table, own = ((before,), (model[self.target.own],)) if before.cards else ((), ())
        opened, moment = model[self.turn.opened], self.melds.read_moment(model)
        hand, took = self._hand(model, moves), model[self.turn.taken] or None
        turn = Turn(rules, hand, opened, moment, table=table, own=own, took=took)
        for move in moves:
            after = step(turn, move)
            if not isinstance(after, Turn):
                raise Disputed(f"the move {move_json(move)} in {self.request(model)}")
            turn = after
        return whole_turn(turn, self._discard(model))

    def request(self, model: Model) -> Json | None:
        moves, before = self._moves(model), self.target.before.read(model)
        request: dict[str, object] = {"op": "turn", "hand": names(self._hand(model, moves))}
        request["opened"] = model[self.turn.opened]
        if before.cards:
            request["table"] = [names(before.cards)]
            request["own"] = [0] if model[self.target.own] else []
        if taken := model[self.turn.taken]:
            request["took"] = NAMES[taken]
        ending = [Discard(card)] if (card := self._discard(model)) else []
        request["moves"] = [*map(move_json, moves), *map(move_json, ending)]
        return self.melds.at_its_moment(request, model)

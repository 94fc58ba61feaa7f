"""Define the space of finished hands, each scored for the player in the first seat."""

from collections.abc import Sequence
from itertools import pairwise

from kaluki.cards import JOKER, Cards, names
from kaluki.formulas.evaluate import Record
from kaluki.games.rummy import rows as real
from kaluki.games.rummy.scores.hand_score import scores_without_a_winner
from kaluki.operations.fields import Json
from kaluki.proofs.encoding.bits import Number, at_most, bit, equal, less, total
from kaluki.proofs.encoding.formulas import SymbolicRecord, SymbolicRow, commonest, joined
from kaluki.proofs.encoding.logic import Test, all_of, both, iff, implies, negation
from kaluki.proofs.encoding.ordering import nearest_zero, usual_first
from kaluki.proofs.encoding.rows.items import is_card, unknown_face
from kaluki.proofs.encoding.rows.rummy import joker_row, loose_card, score_cases
from kaluki.proofs.encoding.solver import Model, Unknowns
from kaluki.proofs.spaces.base import ConcreteSpace
from kaluki.proofs.spaces.openings import unknown_moment
from kaluki.proofs.spaces.packs import sizes_using
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.limits import HIGHEST_SCORE
from kaluki.rulesets.ruleset import RuleSet

_PLAYERS, _OWN_CARDS, _OTHERS_CARDS, _JOKERS = 3, 13, 2, 2
_NOBODY = -1


class _Seat:
    def __init__(self, unknowns: Unknowns, name: str, is_in: Test, won: Test, cards: int) -> None:
        self.is_in, self.won, self.opened = is_in, won, unknowns.flag(f"{name}.opened")
        self.faces = [unknown_face(unknowns, f"{name}.card{i + 1}") for i in range(cards)]
        self.jokers = unknowns.number(0, _JOKERS, f"{name}.jokers")
        self.score = unknowns.number(-HIGHEST_SCORE, HIGHEST_SCORE, f"{name}.score")
        naturals = SymbolicRow(lambda: [(is_card(face), loose_card(face)) for face in self.faces])
        self.hand = joined([naturals, joker_row(self.jokers)])
        has_lost = both(is_in, negation(won))
        unknowns.require(
            *(at_most(b, a) for a, b in pairwise(self.faces)),
            iff(has_lost, less(0, self.hand.size)),
            implies(won, is_in),
            implies(negation(has_lost), self.opened),
        )
        self.holding = SymbolicRecord(score=self.score, hand=self.hand, won=won, opened=self.opened)

    def cards(self, model: Model) -> Cards:
        naturals = sorted(filter(None, (model[face] for face in self.faces)))
        return (*naturals, *(JOKER for _ in range(model[self.jokers])))


def _fewest_players(rules: RuleSet) -> int:
    return int(max(rules["players.min"], rules.larger_pack.players if rules.larger_pack else 0))


def _most_players(rules: RuleSet) -> int:
    return int(min(rules["players.max"], max(sizes_using([rules]), default=0)))


class ScoreSpace(ConcreteSpace):
    def __init__(self, scope: str, rule_sets: Sequence[RuleSet]) -> None:
        super().__init__(scope, rule_sets)
        unknowns, fewest = self.unknowns, max(map(_fewest_players, rule_sets))
        most = max(fewest, min(_PLAYERS, *map(_most_players, rule_sets)))
        self.players = unknowns.number(fewest, most, "players")
        lowest = _NOBODY if any(map(scores_without_a_winner, rule_sets)) else 0
        self.winner = unknowns.number(lowest, most - 1, "winner", f"their seat, or {_NOBODY}")
        self.kaluki = unknowns.flag("kaluki")
        self.round = unknown_moment(unknowns, rule_sets[0])["round"]
        self.seats = [
            _Seat(unknowns, f"seat{i}", less(i, self.players), equal(self.winner, i), cards)
            for i, cards in enumerate([_OWN_CARDS, *(_OTHERS_CARDS for _ in range(most - 1))])
        ]
        holdings = [(seat.is_in, seat.holding) for seat in self.seats]
        self.cases = score_cases(holdings, self.kaluki, self.round)
        self._case = self.cases[0]
        self.bounds = (
            f"hands of up to {most} players, in which this one is left with at most {_OWN_CARDS} "
            f"cards and each other with {_OTHERS_CARDS}, besides {_JOKERS} jokers, at scores "
            f"within {HIGHEST_SCORE:,} of 0"
        )

    def possible(self, rules: RuleSet) -> Test:
        copies = commonest([(is_card(face), face) for seat in self.seats for face in seat.faces])
        jokers = total(seat.jokers for seat in self.seats)
        standings = (seat.holding[rules.possible("standing")] for seat in self.seats)
        supply = at_most(copies, rules["pack.decks"]), at_most(jokers, rules["pack.jokers"])
        return both(*supply, *standings, self._case[rules.possible(self.scope)])

    def showable(self) -> Test:
        """Test that the case is a match's first hand, and that any breach is the first seat's."""
        verdicts = [rules.linker.fact(self.scope, LEGAL) for rules in self.rule_sets]
        others = list(zip(self.seats, self.cases, strict=True))[1:]
        blameless = (
            implies(both(self._case[legal], seat.is_in), case[legal])
            for legal in verdicts
            for seat, case in others
        )
        return all_of([*(equal(seat.score, 0) for seat in self.seats), *blameless])

    def _order(self) -> list[Number]:
        return [
            self.players,
            bit(equal(self.winner, _NOBODY)),
            *(seat.hand.size for seat in reversed(self.seats)),
            bit(self.kaluki),
            *(bit(negation(seat.opened)) for seat in self.seats),
            *(
                number
                for seat in self.seats
                for number in (seat.jokers, *nearest_zero(seat.score), *seat.faces)
            ),
        ]

    def details(self) -> list[Number]:
        return usual_first(self.round, real.Moment().round)

    def _holdings(self, model: Model) -> list[real.Holding]:
        return [
            real.Holding("", model[s.score], s.cards(model), model[s.won], model[s.opened])
            for s in self.seats[: model[self.players]]
        ]

    def real_case(self, rules: RuleSet, model: Model) -> Record:
        return real.score_cases(self._holdings(model), model[self.kaluki], model[self.round])[0]

    def request(self, model: Model) -> Json | None:
        seats = self.seats[: model[self.players]]
        if any(model[seat.score] for seat in seats):
            return None
        winner = model[self.winner]
        hand: dict[str, object] = {"winner": None if winner == _NOBODY else winner}
        hand["left"] = [names(seat.cards(model)) or 0 for seat in seats]
        if model[self.kaluki]:
            hand["kaluki"] = True
        if unopened := [i for i, seat in enumerate(seats) if not model[seat.opened]]:
            hand["unopened"] = unopened
        if model[self.round] != real.Moment().round:
            hand["round"] = model[self.round]
        return {"op": "score", "players": len(seats), "hands": [hand]}

"""Play one player's turn after the draw, step by step."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from kaluki.cards import UNSEEN, Card, Cards, spell, unpinned
from kaluki.formulas.evaluate import Record
from kaluki.games.moves import Refusal
from kaluki.games.quick_replace import quick_replace
from kaluki.games.rummy import rows
from kaluki.games.rummy.melds.changes import MeldChange, add_cards, fits_the_table, swap_cards
from kaluki.games.rummy.melds.judge import MeldJudge
from kaluki.games.rummy.melds.shapes import Meld, on_table
from kaluki.games.rummy.moves import Add, Lay, Swap, TableMove
from kaluki.games.rummy.rows import Early, Laid, Moment
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.rummy.turns.requirements import RequirementsByTurn, TurnRequirements
from kaluki.games.rummy.turns.tally import Tally
from kaluki.games.seats import put
from kaluki.rulesets.facts import LEGAL
from kaluki.rulesets.graph import clause_vertex, fact_vertex
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import Contract


class Written(NamedTuple):
    """`Written` keeps a turn's moves from its first unpinned joker on, to be read again."""

    start: "Turn"
    moves: tuple[TableMove, ...]


@quick_replace
class Turn(NamedTuple):
    rules: RuleSet
    hand: Cards
    opened: bool
    moment: Moment = Moment()
    table: tuple[Meld, ...] = ()
    # Only the melds of earlier turns have a flag. Any others were laid in this turn.
    own: tuple[bool, ...] = ()
    took: Card | None = None
    changes: Laid = Laid()  # These are the turn's additions and swaps.
    early: Early = Early()
    # A starter who was dealt an extra card may be allowed only to discard.
    only_discards: bool = False
    written: Written | None = None
    reread: tuple[Meld, ...] = ()  # The turn is legal only under this new reading of these melds.

    @property
    def requirements(self) -> TurnRequirements:
        return self.rules.part(RequirementsByTurn).of(self.opened, bool(self.took), self.moment)

    @property
    def contract(self) -> Contract:
        return contract_for(self.rules, self.moment.deal_number)

    @property
    def new_melds(self) -> tuple[Meld, ...]:
        return self.table[len(self.own) :]

    @property
    def laid(self) -> Laid:
        melds = self.table[len(self.own) :]
        return Laid(melds, *self.changes[1:]) if melds else self.changes

    @property
    def tally(self) -> Tally:
        return self.requirements.tally(self.laid, self.took)

    @property
    def is_open(self) -> bool:
        return self.opened or self.requirements.opens(self.tally)

    @property
    def discard_choices(self) -> Sequence[Card | None]:
        return self.requirements.discard_choices(self.hand, self.took)

    def is_own(self, index: int) -> bool:
        return self.is_just_laid(index) or self.own[index]

    def is_just_laid(self, index: int) -> bool:
        return index >= len(self.own)

    def addition(self, index: int, cards: Cards, below: int | None) -> MeldChange:
        own, just_laid = self.is_own(index), self.is_just_laid(index)
        return add_cards(self.rules, self.table[index], cards, own, below, just_laid)


def refuse_move(
    rules: RuleSet,
    *,
    in_turn: bool = True,
    in_order: bool = True,
    missing: str = "",
    player: str = "",
    expected: str = "",
    why_void: str = "",
) -> Refusal:
    case = Record(in_turn=in_turn, in_order=in_order, available=not missing, void=bool(why_void))
    case.update(missing=missing or why_void, player=player, expected=expected)
    return Refusal(rules.scope("move").check(case))


def without(hand: Cards, cards: Iterable[Card]) -> tuple[Cards, Cards]:
    """Return the rest of the hand, and the cards that it lacks. An unseen card can be any card."""
    rest, lacking = list(hand), []
    for card in map(unpinned, cards):
        if card in rest or UNSEEN in rest:
            rest.remove(card if card in rest else UNSEEN)
        else:
            lacking.append(card)
    return tuple(rest), tuple(lacking)


def _not_held(turn: Turn, cards: Cards) -> Refusal:
    return refuse_move(turn.rules, missing=f"The hand does not hold {spell(cards)}")


def step(turn: Turn, move: TableMove) -> Turn | Refusal:
    """Lay a meld, add to one or swap a joker, without asking how the turn will end."""
    if turn.only_discards:
        expected = "the starter only discards in the first turn"
        return refuse_move(turn.rules, in_order=False, expected=expected)
    hand, lacking = without(turn.hand, move.cards)
    if lacking:
        return _not_held(turn, lacking)
    match move:
        case Lay():
            return _lay(turn._replace(hand=hand), move)
        case Add() | Swap():
            return _change(turn, hand, move)
    assert_never(move)


def _lay(turn: Turn, move: Lay) -> Turn | Refusal:
    verdict = turn.rules.part(MeldJudge).as_laid(move.cards)
    if verdict.breaches:
        return Refusal(verdict.breaches)
    return turn._replace(table=(*turn.table, on_table(verdict.readings[0].meld)))


def _change(turn: Turn, hand: Cards, move: Add | Swap) -> Turn | Refusal:
    """Change a table meld. The move's cards have already left `hand`."""
    index = move.meld
    if not 0 <= index < len(turn.table if isinstance(move, Add) else turn.own):
        missing = f"No meld {index + 1} was on the table when this turn began"
        return refuse_move(turn.rules, missing=missing)
    own, just_laid = turn.is_own(index), turn.is_just_laid(index)
    if isinstance(move, Add):
        change = turn.addition(index, move.cards, move.below)
        if not change.breaches and move.below not in (None, change.count("below")):
            missing = f"These cards cannot grow that meld {move.below} places downward"
            return refuse_move(turn.rules, missing=missing)
        laid = rows.added(move.cards, own, just_laid)
        early = turn.early if turn.is_open else turn.early._replace(added_first=True)
    else:
        change = swap_cards(turn.rules, turn.table[index], move.cards, own)
        laid = rows.swapped(move.cards, change.count("freed"))
        hand += laid.swapped_out
        early = turn.early if turn.is_open else turn.early._replace(swapped_first=True)
    if change.breaches:
        return Refusal(change.breaches)
    table = put(turn.table, index, change.after)
    after = turn._replace(hand=hand, table=table, changes=turn.changes.plus(laid))
    if just_laid:
        as_new = turn.rules.part(MeldJudge).breaches(change.after)
        return Refusal(as_new) if as_new else after
    return after._replace(early=early)


def after_discard(turn: Turn, card: Card) -> Turn | Refusal:
    if card not in turn.hand:  # The card may be one that nobody has seen until now.
        hand, lacking = without(turn.hand, [card])
        if lacking:
            return _not_held(turn, lacking)
        turn = turn._replace(hand=(*hand, card))
    if not can_end(turn, card):
        return Refusal(end_breaches(turn, card))
    place = turn.hand.index(card)
    return turn._replace(hand=turn.hand[:place] + turn.hand[place + 1 :])


def played(turn: Turn, moves: Iterable[TableMove]) -> Turn | None:
    """Return the turn after these steps, if each is legal."""
    for move in moves:
        after = step(turn, move)
        if isinstance(after, Refusal):
            return None
        turn = after
    return turn


def _fits(turn: Turn, discard: Card | None) -> bool:
    return bool(discard and fits_the_table(turn.rules, turn.table, discard))


def can_end(turn: Turn, discard: Card | None) -> bool:
    """Tell whether the turn may end with this discard. This is faster than `end_breaches`."""
    requirements = turn.requirements
    tally = requirements.tally(turn.laid, turn.took)
    if discard and not requirements.reads_the_table and discard in turn.hand:
        return discard in requirements.discards(tally, turn.early, turn.hand, turn.took)
    fits = requirements.reads_the_table and _fits(turn, discard)
    end = requirements.ending(turn.hand, discard, turn.took, fits)
    return requirements.allows(tally, turn.early, end)


def legal_discards(turn: Turn) -> Cards:
    """Return the cards that could end the turn now, with every copy of each."""
    requirements, hand, took = turn.requirements, turn.hand, turn.took
    if requirements.reads_the_table:
        return tuple(card for card in hand if can_end(turn, card))
    return requirements.discards(requirements.tally(turn.laid, took), turn.early, hand, took)


def can_end_now(turn: Turn) -> bool:
    return bool(legal_discards(turn)) if turn.hand else can_end(turn, None)


def whole_turn(turn: Turn, discard: Card | None, with_fit: bool = True) -> Record:
    """Return the turn as its clauses see it, if it ends now."""
    melds = [*map(turn.rules.part(MeldJudge).case, turn.new_melds)]
    laid = rows.laid_rows(turn.laid, melds, turn.took)
    ending = rows.ending_rows(turn.hand, discard, turn.took, with_fit and _fits(turn, discard))
    return rows.turn_case(laid, ending, turn.opened, turn.moment, turn.early)


def end_breaches(turn: Turn, discard: Card | None) -> Breaches:
    """Return what ending the turn now would break, and why any new melds fail to open."""
    case = whole_turn(turn, discard, with_fit=turn.requirements.reads_the_table)
    breaches = turn.rules.scope("turn").check(case)
    asks_for_opening = {fact_vertex("turn", "opens"), fact_vertex("opening", LEGAL)}
    edges = (turn.rules.graph.edges(clause_vertex("turn", each.clause.id)) for each in breaches)
    if turn.new_melds and not turn.is_open and any(map(asks_for_opening.intersection, edges)):
        breaches += turn.rules.scope("opening").check(case["laid"])
    return breaches

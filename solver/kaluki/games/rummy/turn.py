"""One player's turn after the draw, step by step."""

from collections.abc import Iterable
from typing import NamedTuple

from kaluki.cards import JOKER, UNSEEN, Card, Cards, spell, unpinned
from kaluki.games.moves import Facts, Move, Refusal, put
from kaluki.games.rummy import tally as tallies
from kaluki.games.rummy.changes import add_cards, swap_cards
from kaluki.games.rummy.duties import Duties, DutiesByTurn, Early, ending
from kaluki.games.rummy.facts import Meld
from kaluki.games.rummy.melds import MeldJudge
from kaluki.games.rummy.opening import opening_facts
from kaluki.games.rummy.shapes import on_table
from kaluki.games.rummy.tally import NOTHING, Tally
from kaluki.rulesets.ruleset import Breaches, RuleSet
from kaluki.rulesets.structures import Contract


class Turn(NamedTuple):
    rules: RuleSet
    hand: Cards
    opened: bool
    contract: Contract
    table: tuple[Meld, ...] = ()
    own: tuple[bool, ...] = ()  # for each meld of earlier turns; any after those are this turn's
    took: Card | None = None
    changes: Tally = NOTHING  # to the earlier melds
    early: Early = Early()
    tally: Tally = NOTHING  # those changes and the new melds together

    @property
    def duties(self) -> Duties:
        return self.rules.part(DutiesByTurn).of(self.opened, bool(self.took), self.contract)

    def counted(self) -> "Turn":
        examine, tally = self.rules.part(MeldJudge).examine, self.changes
        for meld in self.table[len(self.own) :]:
            tally = tally.plus(
                tallies.marked(tallies.of_meld(examine(meld)[0]), meld.cards, self.took)
            )
        return self._replace(tally=tally)

    @property
    def is_open(self) -> bool:
        return self.opened or self.duties.opens(self.tally)

    def is_own(self, index: int) -> bool:
        """A meld laid in this turn is still being built, so the rules on own melds pass it by."""
        return 0 <= index < len(self.own) and self.own[index]


def move_breaches(
    rules: RuleSet,
    in_turn: bool = True,
    in_order: bool = True,
    missing: str = "",
    player: str = "",
    expected: str = "",
) -> Breaches:
    facts = Facts(in_turn=in_turn, in_order=in_order, available=not missing, missing=missing)
    facts.player, facts.expected = player, expected
    return rules.scope("move").check(facts)


def without(hand: Cards, cards: Iterable[Card]) -> tuple[Cards, Cards]:
    """The rest of the hand, and the cards that it lacks. An unseen card can be any card."""
    rest, lacking = list(hand), []
    for card in map(unpinned, cards):
        if card in rest or UNSEEN in rest:
            rest.remove(card if card in rest else UNSEEN)
        else:
            lacking.append(card)
    return tuple(rest), tuple(lacking)


def step(turn: Turn, move: Move) -> Turn | Refusal:
    """Lay a meld, add to one or swap a joker, without asking how the turn will end."""
    hand, lacking = without(turn.hand, move.cards)
    if lacking:
        return Refusal(
            move_breaches(turn.rules, missing=f"The hand does not hold {spell(lacking)}")
        )
    if move.verb == "meld":
        verdict = turn.rules.part(MeldJudge).as_laid(move.cards)
        if verdict.breaches:
            return Refusal(verdict.breaches)
        return turn._replace(
            hand=hand, table=(*turn.table, on_table(verdict.readings[0].meld))
        ).counted()
    index, own = move.number, turn.is_own(move.number)
    if not 0 <= index < len(turn.table if move.verb == "add" else turn.own):
        missing = f"No meld {index + 1} was on the table when this turn began"
        return Refusal(move_breaches(turn.rules, missing=missing))
    if move.verb == "add":
        change = add_cards(turn.rules, turn.table[index], move.cards, own, move.below)
        if not change.breaches and move.below not in (None, change.facts.below):
            missing = f"These cards cannot grow that meld {move.below} places downward"
            return Refusal(move_breaches(turn.rules, missing=missing))
        tally = tallies.of_addition(move.cards, own)
        early = turn.early._replace(added=turn.early.added or not turn.is_open)
    else:
        change = swap_cards(turn.rules, turn.table[index], move.cards, own)
        tally, hand = Tally(freed=change.facts.freed), hand + (JOKER,) * change.facts.freed
        early = turn.early._replace(swapped=turn.early.swapped or not turn.is_open)
    if change.breaches:
        return Refusal(change.breaches)
    after = turn._replace(hand=hand, table=put(turn.table, index, change.after))
    if index >= len(turn.own):
        return after.counted()
    changes = turn.changes.plus(tallies.marked(tally, move.cards, turn.took))
    return after._replace(changes=changes, early=early).counted()


def can_end(turn: Turn, discard: Card | None) -> bool:
    end = ending(turn.hand, discard, turn.took, turn.tally)
    return turn.duties.allows(turn.tally, turn.early, end)


def end_breaches(turn: Turn, discard: Card | None) -> Breaches:
    """What ending the turn now would break. Melds that fail to open are told why."""
    tally, duties = turn.tally, turn.duties
    end = ending(turn.hand, discard, turn.took, tally)
    breaches = duties.breaches(tally, turn.early, end, turn.took or JOKER)
    if tally.melds and not turn.is_open and any("opens" in b.clause.text for b in breaches):
        breaches += duties.opening.check(opening_facts(tally, turn.contract))
    return breaches


def discard_choices(hand: Cards, took: Card | None) -> list[Card | None]:
    """One card of each kind that the clauses can tell apart; None for going out bare."""
    ordinary = [card for card in hand if card not in (JOKER, took)]
    special = [card for card in (took, JOKER) if card in hand]
    return [*ordinary[:1], *special] or [None]

"""Stage the positions that Kaluki's lessons ask for."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice, product
from random import Random
from typing import Any, NamedTuple

from kaluki.cards import JOKER, Cards, as_natural, is_wild, naturals_in, unpinned
from kaluki.errors import Undecided
from kaluki.games.rummy.moves import Discard, Draw, Lay, Pass
from kaluki.games.rummy.rows import Moment, loose_card
from kaluki.games.rummy.state import State
from kaluki.games.rummy.turns.turn import without
from kaluki.games.seats import filled
from kaluki.lessons.coach import Scene, Trap
from kaluki.lessons.rummy.meld_cards import (
    any_meld,
    cards_that_fit,
    melds_that,
    trap_beside,
    useless_cards,
)
from kaluki.lessons.rummy.stage import DeadEnd, Stage
from kaluki.rulesets.ruleset import RuleSet

YOU, RIVAL = 0, 1
_TRIES, _DEALS_TRIED = 4, 3
_RIVAL_KEEPS = 3
_MELDS_TRIED, _WHOLE_MELDS = 20, 2


class Needs(NamedTuple):
    """Needs say what a scene must have. `rules/games/rummy/lessons.toml` describes the fields."""

    moment: str
    players: int = 2
    meld: Sequence[str] = ()
    trap: Sequence[str] = ()
    table: Sequence[str] = ()
    cards: Sequence[str] = ()
    opening: bool = False
    fits: bool = False
    frees: bool = False
    useless: Sequence[int] = (1, 3)


class OpeningTime(Enum):
    """An opening time says when the player who is to lay a lesson's meld opens."""

    EARLIER = auto()
    WITH_THE_MELD = auto()  # Some rules let no new meld follow a contract.
    WITH_THE_WHOLE_HAND = auto()  # Some rules let nothing be laid but a whole hand.


def scenes(
    rules: RuleSet, position: Mapping[str, Any], chance: Random, is_first: bool
) -> Iterator[Scene[State]]:
    """Try each way to stage a scene, the plainest first.

    Only some deals may ask for a meld's kind. A hand may also have to grow by calls, which take
    a third player.
    """
    in_contracts = ((OpeningTime.WITH_THE_MELD, deal) for deal in range(1, _DEALS_TRIED + 1))
    ways = [(OpeningTime.EARLIER, 1), *in_contracts, (OpeningTime.WITH_THE_WHOLE_HAND, 1)]
    for more_players, (opens, deal_number), _ in product((0, 1, 0), ways, range(_TRIES)):
        needs = Needs(**position) if is_first else _varied(Needs(**position), chance)
        if opens is OpeningTime.WITH_THE_WHOLE_HAND:
            needs = needs._replace(trap=(), fits=False, useless=(0, 0))
        with suppress(DeadEnd, Undecided):
            stage = Stage(rules, deal_number, chance, needs.players + more_players)
            yield _Director(stage, needs, opens).scene()


def _varied(needs: Needs, chance: Random) -> Needs:
    cards = [each for each in needs.cards if chance.random() < 0.6]
    return needs._replace(meld=chance.sample(needs.meld, len(needs.meld)), cards=cards)


class _Director:
    """A director has the players make the moves that lead to one scene."""

    def __init__(self, stage: Stage, needs: Needs, opens: OpeningTime) -> None:
        self._stage, self._needs, self._opens = stage, needs, opens
        self._held: Cards = ()  # The lesson is about these cards of the learner's.
        self._trap: Trap | None = None

    def scene(self) -> Scene[State]:
        stage, needs = self._stage, self._needs
        meld = self._choose_the_cards(self._lay_the_rivals_meld() if needs.table else ())
        least, most = (len(self._held) + needs.fits + each for each in needs.useless)
        match needs.moment:
            case "to-draw":
                stage.wait_for(YOU)
            case "unopened":
                stage.begin_turn(YOU)
            case "opened":
                self._open(YOU, meld, range(least, most + 1))
            case "discarded":
                return self._with_a_discard_to_call(meld)
            case "caught":
                return self._caught(range(least + 1, most + 2))
        return self._revealed()

    def _reserve_a_meld(self, formulas: Sequence[str]) -> Cards:
        stage = self._stage
        for meld in filter(stage.has, melds_that(stage.rules, formulas, stage.chance)):
            stage.reserve(meld)
            return meld
        raise DeadEnd

    def _lay_the_rivals_meld(self) -> Cards:
        stage, meld = self._stage, self._reserve_a_meld(self._needs.table)
        self._open(RIVAL, meld, range(len(meld) + _RIVAL_KEEPS, len(stage.unused)))
        stage.make(Lay(meld))
        stage.discard()
        return meld

    def _choose_the_cards(self, on_the_table: Cards) -> Cards:
        """Reserve what the learner is to hold, and return any meld that they are to make of it."""
        stage, needs, meld = self._stage, self._needs, Cards()
        if needs.frees:
            # The joker that is won goes into the learner's meld, so the pack needs only the one.
            stage.unused.append(JOKER)
            freeing = stage.reserve(map(as_natural, filter(is_wild, on_the_table)))
            meld = self._reserve_a_meld(needs.meld)
            self._held = (*without(tuple(map(unpinned, meld)), [JOKER])[0], *freeing)
        elif needs.meld:
            meld = self._reserve_a_meld(needs.meld)
            self._held = tuple(map(unpinned, meld))
        if needs.opening:
            self._held += tuple(card for move in stage.an_opening(YOU) for card in move.cards)
        for formula in needs.cards:
            test = stage.rules.shipped_formula(formula, "card")
            self._held += stage.reserve([c for c in stage.unused if loose_card(c)[test]][:1])
        moment = Moment(stage.state.standings.deal_number)
        trap = trap_beside(stage.rules, self._held, needs.trap, moment)
        if trap and stage.has(lacking := without(self._held, trap.cards)[1]):
            self._held, self._trap = self._held + stage.reserve(lacking), trap
        return meld

    def _open(self, seat: int, meld: Cards, keeping: range) -> None:
        """Bring a player to where they may lay this meld, from a hand of such a size."""
        stage, beside = self._stage, () if self._opens is OpeningTime.EARLIER else meld
        if meld:
            stage.require_a_place_for(meld, seat, opened=not beside)
        opening = stage.an_opening(seat, beside)
        stage.call_for_more(seat, sum(len(move.cards) for move in opening) + keeping.start - 1)
        stage.begin_turn(seat)
        for move in opening:
            stage.make(move)
        if self._opens is OpeningTime.WITH_THE_WHOLE_HAND:
            stage.shed(keeping)
        for _ in () if beside else range(2):  # Some rules let nothing else be laid with an opening.
            stage.discard()
            stage.begin_turn(seat)
            stage.shed(keeping)

    def _with_a_discard_to_call(self, meld: Cards) -> Scene[State]:
        """Have the player on the learner's left throw one card of their meld."""
        stage = self._stage
        stage.require_a_place_for(meld, YOU, opened=False)
        stage.begin_turn(RIVAL)
        stage.make(Discard(self._held[0]))
        self._held = self._held[1:]
        if YOU not in stage.state.callers:  # The rules may ask for calls only after the next draw.
            stage.make(Draw())
        return self._revealed()

    def _caught(self, keeping: range) -> Scene[State]:
        """Have the rival go out, while the learner has as few cards left as can be."""
        stage = self._stage
        if self._opens is OpeningTime.WITH_THE_WHOLE_HAND:
            last: Lay | Discard = Lay(cards := self._reserve_a_meld(["jokers == 0"]))
            self._open(RIVAL, cards, range(len(cards), len(cards) + 1))
        else:
            last = Discard(*(cards := stage.reserve(naturals_in(stage.unused)[:1])))
            self._open(YOU, (), keeping)
            stage.discard()
            self._open(RIVAL, (), range(_RIVAL_KEEPS, len(stage.unused)))
            stage.shed(range(1, 2))
        stage.give(RIVAL, cards)
        stage.state = self._revealed().state
        stage.make(last)
        if not stage.state.ending:
            raise DeadEnd
        # The hand is not yet on the score sheet, which would give the answer away.
        return Scene(stage.state._replace(standings=stage.state.ending.before), YOU)

    def _revealed(self) -> Scene[State]:
        stage, held = self._stage, self._held
        while stage.state.callers and stage.state.to_act != YOU:
            stage.make(Pass(), stage.state.to_act)
        table = stage.state.table
        if self._needs.fits:
            held += stage.reserve(islice(cards_that_fit(stage.rules, table, stage.unused), 1))
        room = max(0, len(stage.state.hands[YOU]) - len(held))
        useless = stage.reserve(islice(useless_cards(stage.rules, held, table, stage.unused), room))
        stage.give(YOU, held + useless)
        return Scene(stage.revealed(), YOU, self._trap)


def good_cards(rules: RuleSet, chance: Random) -> Cards:
    """Return a hand with an opening and other melds, of which the last few are a card short."""
    with suppress(DeadEnd, Undecided):
        stage = Stage(rules, 1, chance)
        melds, size = [move.cards for move in stage.an_opening(YOU)], len(stage.state.hands[YOU])
        for meld in (any_meld(rules, chance, longer=1) for _ in range(_MELDS_TRIED)):
            if sum(map(len, melds)) + len(meld) <= size and stage.has(meld):
                melds.append(stage.reserve(meld))
        whole = max(_WHOLE_MELDS, len(melds) - 2)
        cards = sum((*melds[:whole], *(meld[:-1] for meld in melds[whole:])), ())
        return filled(cards, size, iter(stage.unused))
    return ()

"""This bot plays Caliente carefully. It is given only what one seat may know."""

from collections.abc import Sequence
from random import Random

from kaluki.cards import DECK, NAMES, Card, Cards, is_red, rank_of, spell
from kaluki.games.moves import Advice, Deal, MadeMove
from kaluki.games.stops import moves, poker
from kaluki.games.stops.engine import allows, legal_moves
from kaluki.games.stops.moves import StopsMove
from kaluki.games.stops.sequences import Position, board, follower, label_of, places
from kaluki.games.stops.state import State
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import POKER
from kaluki.wording import count

# Worth is counted in coins. These weights were chosen by self-play.
_A_CARD_SHED, _THE_LEAD_KEPT = 1.0, 3.0
_HANDS_IMAGINED = 40
_RESPECT_FOR_A_RAISE = 1.0
_WORTH_A_RAISE = 0.65
_MOST_RAISE = 3


def advise(
    state: State, history: Sequence[MadeMove[StopsMove]], chance: Random
) -> Advice[StopsMove]:
    if state.phase == "lead":
        return _lead(state)
    if state.phase == "bet":
        return _bet(state, history, chance)
    if state.phase in ("spare", "bid"):
        return _about_the_spare(state, chance)
    return Advice(Deal() if state.phase == "between" else moves.Showdown(), "The round is over.")


def _followers(rules: RuleSet) -> dict[Card, Card]:
    """Return the card that must follow each card, if anybody holds it."""
    all_held = Position(rules, (DECK,), last=0)
    pairs = ((card, follower(all_held, card)) for card in DECK)
    return {card: following for card, (following, stop) in pairs if not stop}


def _unseen(state: State) -> list[Card]:
    played = [card for _, card in state.position.played] if state.position else []
    seen = {*state.hands[state.to_act], *played}
    return [card for card in DECK if card not in seen]


def _prizes(state: State, hand: Cards) -> dict[Card, tuple[str, int]]:
    """Return the cards whose play would win a compartment for this hand, with what they win."""
    if state.rules["claim.by"] != "playing":
        return {}
    place, coins, prizes = state.rules.part(places), state.bank.board, dict[Card, tuple[str, int]]()
    for name, winners, _ in state.rules.part(board):
        for cards in (cards for cards in winners if set(cards) <= set(hand)):
            last = max(cards, key=lambda card: place[rank_of(card)])
            prizes[last] = name, coins[name] + prizes.get(last, ("", 0))[1]
    return prizes


class _LeadOutlook:
    """An outlook is what a lead should bring, as the sequence runs on through unseen hands."""

    def __init__(self, state: State, led: Card, unseen: Sequence[Card]) -> None:
        hand, followers = state.hands[state.to_act], state.rules.part(_followers)
        prizes, others = _prizes(state, hand), _prizes(state, tuple(unseen))
        is_held = 1 - (len(state.aside) + len(state.spare)) / max(1, len(unseen))
        self.led, self.own = led, list[Card]()
        self.coins = self.shed = self.keeps_lead = 0.0
        reach, card, run = 1.0, led, [led]
        while True:
            is_own, following = card in hand, followers.get(card)
            goes_on = 1.0 if following in hand else is_held if following in unseen else 0.0
            goes_on *= following not in run
            if is_own:
                self.own.append(card)
                self.shed += reach
                self.coins += reach * prizes.get(card, ("", 0))[1]
                self.keeps_lead += reach * (1 - goes_on)
            else:
                self.coins -= reach * others.get(card, ("", 0))[1] / len(state.seated) ** 2
            if not (following and goes_on):
                break
            reach, card = reach * goes_on, following
            run.append(card)
        rest = [each for each in hand if each not in self.own]
        self.prize = next((prizes[each] for each in self.own if each in prizes), None)
        self.can_lead_again = any(is_red(each) != is_red(led) for each in rest)
        # A card that nothing can lead up to must be led, sooner or later.
        self.is_stranded = not any(followers.get(each) == led for each in (*hand, *unseen))
        self.splits = any(followers.get(each) == led for each in rest)
        self.goes_out = not rest

    @property
    def worth(self) -> float:
        again = _THE_LEAD_KEPT * self.keeps_lead * self.can_lead_again
        cards = _A_CARD_SHED * (self.shed + self.is_stranded - self.splits)
        return self.coins + cards + again + _THE_LEAD_KEPT**2 * self.goes_out


def _lead(state: State) -> Advice[StopsMove]:
    unseen, legal = _unseen(state), [m for m in legal_moves(state) if isinstance(m, moves.Lead)]
    leads = {move: _LeadOutlook(state, move.card, unseen) for move in legal}
    move = max(legal, key=lambda each: leads[each].worth)
    return Advice(move, _why_lead(state, leads[move]))


def _why_lead(state: State, lead: _LeadOutlook) -> str:
    if lead.prize and lead.prize[1]:
        name, coins = lead.prize
        return f"It plays for the {count(coins, 'coin')} on {label_of(state.rules, name)}."
    if lead.keeps_lead > 1 / 2 and lead.can_lead_again:
        return f"Play should stop at your {NAMES[lead.own[-1]]}, and then you lead again."
    if lead.own[1:]:
        return f"It can bring out your {spell(lead.own[1:])} too."
    if lead.is_stranded:
        return f"No sequence can reach {NAMES[lead.led]}, so it has to be led."
    return "No other lead does more for you."


def _share_beaten(state: State, hand: Cards, chance: Random) -> float:
    """Estimate the share of another player's possible hands that this one beats."""
    ace, unseen = poker.ace_in(state.rules), [card for card in DECK if card not in hand]
    own = poker.strength(hand, ace)
    others = (tuple(chance.sample(unseen, len(hand))) for _ in range(_HANDS_IMAGINED))
    return sum(poker.strength(other, ace) < own for other in others) / _HANDS_IMAGINED


def _bet(state: State, history: Sequence[MadeMove[StopsMove]], chance: Random) -> Advice[StopsMove]:
    seat, to_match = state.to_act, max(state.stakes)
    raises = sum(isinstance(move, moves.Bet) and by != seat for by, move, _ in history)
    rivals = len(state.still_in) - 1 + _RESPECT_FOR_A_RAISE * raises
    wins = _share_beaten(state, state.hands[seat], chance) ** rivals
    category = poker.best_five(state.hands[seat], poker.ace_in(state.rules)).category
    owed, pot = to_match - state.stakes[seat], state.bank.board[POKER]
    if wins > _WORTH_A_RAISE:
        for more in range(_MOST_RAISE, 0, -1):
            if allows(state, seat, raised := moves.Bet(to_match + more)):
                return Advice(raised, f"Your best five ({category}) are likely to win.")
    if not owed:
        return Advice(moves.Check(), "It costs nothing to stay in.")
    terms = f"{count(owed, 'coin')} to win {pot}"
    if wins * (pot + owed) > owed and allows(state, seat, moves.Call()):
        return Advice(moves.Call(), f"Your best five ({category}) are worth {terms}.")
    return Advice(moves.Fold(), f"Your best five ({category}) are not worth {terms}.")


def _money_in(state: State, hand: Cards) -> int:
    coins = state.bank.board
    compartments = state.rules.part(board)
    return sum(coins[n] for n, winners, _ in compartments if any({*w} <= {*hand} for w in winners))


def _about_the_spare(state: State, chance: Random) -> Advice[StopsMove]:
    seat, hand = state.to_act, state.hands[state.to_act]
    unseen = _unseen(state)
    spares = (tuple(chance.sample(unseen, len(state.spare))) for _ in range(_HANDS_IMAGINED))
    gain = sum(_money_in(state, spare) for spare in spares) / _HANDS_IMAGINED
    gain -= _money_in(state, hand)
    if state.phase == "bid":
        bid = moves.Bid(max(state.stakes) + 1)
        if bid.coins < gain and allows(state, seat, bid):
            return Advice(bid, "The spare hand is likely to win more than that.")
        return Advice(moves.Pass(), "The spare hand is not worth a higher bid.")
    swap, sell = moves.Swap(), moves.Sell()
    if gain > 0 and allows(state, seat, swap):
        return Advice(swap, "The spare hand is likely to hold more money cards than yours.")
    if allows(state, seat, sell):
        return Advice(sell, "You do not want the spare hand, and somebody may pay for it.")
    return Advice(moves.Keep(), "Your own hand is the better bet.")

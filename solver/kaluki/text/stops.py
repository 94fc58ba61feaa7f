"""Put Caliente's moves, events and positions into words."""

from typing import Literal, assert_never

from kaluki.cards import NAMES, Cards, in_hand_order, names, rank_of, spell, suit_of
from kaluki.games.moves import Deal
from kaluki.games.seats import only_own
from kaluki.games.stops import events, moves, refusals
from kaluki.games.stops.bank import Accounts
from kaluki.games.stops.events import StopsEvent
from kaluki.games.stops.moves import StopsMove
from kaluki.games.stops.poker import ace_in, best_five
from kaluki.games.stops.rows import follow_case
from kaluki.games.stops.sequences import label_of, next_in_suit, places
from kaluki.games.stops.state import State
from kaluki.rulesets.ruleset import Breach
from kaluki.rulesets.structures import KITTY
from kaluki.text.words import GameWords, SharedPosition, by_player, regular
from kaluki.wording import count, listed


class StopsPosition(SharedPosition, Accounts):
    game: Literal["stops"]
    stakes: list[int]
    folded: list[int]
    played: list[str]


class StopsWords(GameWords[State, StopsMove, StopsEvent, StopsPosition]):
    is_told_by_turns = False
    expected = staticmethod(refusals.expected)

    def event(self, state: State, event: StopsEvent) -> str:
        rules, players = state.rules, state.players
        match event:
            case events.SpareSold(buyer, price):
                return f"{players[buyer]} buys the spare hand for {count(price, 'coin')}."
            case events.Awarded(compartment, seats, coins, shown, category):
                who = listed(players[seat] for seat in seats)
                verb, label = "each take" if seats[1:] else "takes", label_of(rules, compartment)
                hand = ", ".join(filter(None, [category, spell(shown)]))
                taken = f"{who} {verb} {count(coins, 'coin')} from {label}"
                return f"{taken} with {hand}." if hand else f"{taken}."
            case events.Followed(plays):
                return f"Then {listed(f'{players[s]} plays {NAMES[c]}' for s, c in plays)}."
            case events.Stopped(after, clause_id, is_held):
                clause = next(each for each in rules.scope("follow").active if each.id == clause_id)
                case = follow_case(next_in_suit(rules, after), after, is_held)
                return rules.refusal(Breach(clause, case))
            case events.LeadPassed(leader):
                return f"The lead passes to {players[leader]}, who has the other colour."
            case events.WentOut(seat, coins):
                whence = f"the {KITTY}" if KITTY in state.bank.board else "the others"
                return f"{players[seat]} goes out, and takes {count(coins, 'coin')} from {whence}."
            case events.NobodyMayLead():
                return "Nobody may lead, so the round ends with no winner."
            case events.TakenWrongly(seat, coins):
                return f"{players[seat]} takes {count(coins, 'coin')}."
            case events.ThrownIn():
                return "The round is thrown in."
        assert_never(event)

    def prompt(self, state: State, you: int) -> str:
        match state.phase:
            case "lead":
                after = [f", after {NAMES[card]}" for _, card in state.layout.played[-1:]]
                return f"Your lead{''.join(after)}. Tap a card."
            case "bet":
                hand = best_five(state.hands[you], ace_in(state.rules))
                return f"The poker. Your best five are {spell(hand.cards)}: {hand.category}."
            case "spare":
                return "You dealt, so you decide on the unseen spare hand. Keep yours, if in doubt."
            case "bid":
                return "An unseen spare hand is for sale, to play in place of yours. Bid, or pass."
        return super().prompt(state, you)

    def told(self, move: StopsMove) -> tuple[str, str]:
        match move:
            case moves.Keep() | moves.Sell() | moves.Pass() | moves.Check() | moves.Call():
                return regular(move.verb)
            case moves.Fold() | moves.Showdown() | Deal():
                return regular(move.verb)
            case moves.Bid(coins) | moves.Bet(coins):
                return regular(move.verb, str(coins))
            case moves.Lead(card):
                return regular("lead", NAMES[card])
            case moves.Swap():
                return regular("swap", "for the spare hand")
            case moves.Win(compartment):
                return regular("win", compartment)
        assert_never(move)

    def by_rank(self, state: State, seat: int) -> Cards:
        place = state.rules.part(places)
        return tuple(sorted(in_hand_order(state.hands[seat]), key=lambda c: place[rank_of(c)]))

    def position(self, state: State, seat: int | None) -> StopsPosition:
        place = state.rules.part(places)
        hands = [
            names(sorted(hand, key=lambda card: (suit_of(card), place.get(rank_of(card), 0))))
            for hand in (state.hands if seat is None else only_own(state.hands, seat))
        ]
        return {
            "game": "stops",
            "players": list(state.players),
            "phase": state.phase,
            "to_act": None if state.over else state.to_act,
            "expected": self.expected(state),
            "news": self.news(state, state.events),
            "dealer": state.dealer,
            "hands": hands,
            "stakes": list(state.stakes),
            "folded": sorted(state.folded),
            "played": names(card for _, card in state.layout.played),
            **state.bank.accounts(state.over),
        }

    def seat(self, position: StopsPosition, seat: int) -> str:
        if seat in position["away"]:
            return "not at the table"
        coins = count(position["coins"][seat], "coin")
        has_folded = seat in position["folded"] and position["phase"] == "bet"
        return f"{coins}, folded" if has_folded else coins

    def middle_line(self, position: StopsPosition) -> str:
        return "Board: " + ", ".join(f"{name} {coins}" for name, coins in position["board"].items())

    def standing_lines(self, position: StopsPosition) -> list[str]:
        coins = by_player(position["players"], position["coins"])
        return [f"Coins: {coins}.", self.middle_line(position)]

"""The facts of the Caliente games."""

from kaluki.cards import DECK, RANKS
from kaluki.rulesets.vocabulary.terms import Scope, flag, number, text, word

MOST_COINS = 100_000

SCOPES: dict[str, Scope] = {
    "lead": {
        "first": flag("it is the round's first lead"),
        "holds": flag("the player holds the card"),
        "after_red": flag("the card that stopped play was red"),
        "changes_colour": flag("the card is of the other colour"),
        "lowest": flag("the card is the player's lowest of its suit"),
        "played_last": flag("the player played last, or has the first lead"),
        "nearest": flag(
            "going left from who played last, the player is first to hold the other colour"
        ),
        "last_has_colour": flag("who played last holds the other colour"),
        "anyone_has_colour": flag("somebody holds the other colour"),
        "card": text("the card led"),
        "after": text("the card that stopped play"),
    },
    "follow": {
        "rank": word(RANKS, "the rank of the card that would follow"),
        "last_rank": word(RANKS, "the rank of the card before it"),
        "place": number(len(RANKS), "the card's place in the rank order, from 1"),
        "last_place": number(len(RANKS), "the place of the card before it"),
        "same_suit": flag("the two cards are of one suit"),
        "held": flag("the card is in somebody's hand"),
        "card": text("the card that would follow"),
        "after": text("the card before it"),
    },
    "claim": {
        "size": number(len(RANKS), "cards that the compartment needs"),
        "one_player": flag("one player played them all"),
        "unbroken": flag("they were played one straight after the other"),
        "taken": flag("the compartment has been won in this round"),
        "last_card": flag("the last of them emptied the player's hand"),
        "compartment": text("the compartment"),
    },
    "bet": {
        "stake": number(MOST_COINS, "the player's whole bet in this round, after the move"),
        "to_match": number(MOST_COINS, "the highest bet before the move"),
        "shortest": number(MOST_COINS, "the most that every player still in can bet"),
    },
    "move": {
        "in_turn": flag("it is this player's move"),
        "in_order": flag("the move fits this part of the round"),
        "available": flag("the player has the coins"),
        "player": text("who moves"),
        "expected": text("what should happen now"),
    },
    "payment": {
        "owed": number(MOST_COINS, "coins due"),
        "payer": number(MOST_COINS, "the payer's coins"),
        "payee": number(MOST_COINS, "the coins of the player or compartment paid"),
    },
    "round": {
        "cards_left": number(len(DECK), "cards in a loser's hand"),
        "coins": number(MOST_COINS, "a player's coins"),
        "compartments": number(len(DECK), "compartments on the board"),
    },
}

"""The facts of the Kaluki games."""

from kaluki.cards import MOST_CARDS, RANKS, SUITS
from kaluki.rulesets.vocabulary.terms import Scope, flag, group, nested, number, text, word

MOST_POINTS = 100 * MOST_CARDS
HIGHEST_SCORE = 100_000
MOST_PLAYERS = 8

MELD: Scope = {
    "kind": word(("set", "run"), "what the cards are read as"),
    "size": number(MOST_CARDS, "cards, jokers included"),
    "jokers": number(MOST_CARDS, "jokers"),
    "naturals": number(MOST_CARDS, "cards that are not jokers"),
    "value": number(MOST_POINTS, "points, each joker as the card it stands for"),
    "one_rank": flag("all the cards are of one rank"),
    "one_suit": flag("all the cards are of one suit"),
    "in_sequence": flag("each card is one rank above the one before"),
    "most_of_one_suit": number(
        MOST_CARDS, "cards in the commonest suit; a set's jokers spread out"
    ),
    "most_copies": number(MOST_CARDS, "copies of the commonest natural card"),
    "ace_low": flag("a run starts with an ace"),
    "ace_high": flag("a run ends with an ace"),
    "ace_inside": flag("a run has an ace between two other cards"),
    "jokers_side_by_side": flag("a run has two jokers next to each other"),
    "joker_first": flag("a run starts with a joker"),
    "joker_last": flag("a run ends with a joker"),
    "rank": word(RANKS, "the rank of a set, or of a run's first card"),
    "joker_ranks": group(RANKS, "the ranks that jokers stand for"),
    "natural_ranks": group(RANKS, "the ranks of the natural cards"),
    "natural_suits": group(SUITS, "the suits of the natural cards"),
    "cards": text("the cards"),
    "odd_cards": text("the cards that do not fit the rest"),
    "repeated": text("the commonest natural card"),
    "repeated_suit": text("the commonest suit"),
    "gap": text("the first two cards that are out of sequence"),
}

OPENING: Scope = {
    "all_legal": flag("every meld is legal"),
    "melds": number(MOST_CARDS, "melds laid"),
    "sets": number(MOST_CARDS, "sets laid"),
    "runs": number(MOST_CARDS, "runs laid"),
    "pure_runs": number(MOST_CARDS, "runs with no joker"),
    "size": number(MOST_CARDS, "cards in all"),
    "jokers": number(MOST_CARDS, "jokers in all"),
    "most_copies": MELD["most_copies"]._replace(
        means="copies of the commonest natural card; not for house clauses", is_reserved=True
    ),
    "total": number(MOST_POINTS, "the sum of the melds' values"),
    "best": number(MOST_POINTS, "the value of the best meld"),
    "repeats": flag("two sets share a rank, or two runs a suit"),
    "contract_sets": number(MOST_CARDS, "sets that this deal's contract asks for"),
    "contract_runs": number(MOST_CARDS, "runs that this deal's contract asks for"),
}

_CHANGE: Scope = {
    "own": flag("the meld is the player's own"),
    "after_legal": flag("the meld is legal afterwards"),
    "cards": text("the cards played"),
    **nested("before", MELD),
    **nested("after", MELD),
}

LAYOFF: Scope = {
    "added": number(MOST_CARDS, "cards added"),
    "below": number(MOST_CARDS, "places by which a run grows downward"),
    "displaced": number(MOST_CARDS, "jokers that lose their place in a run to the real card"),
    **_CHANGE,
}

SWAP: Scope = {
    "offered": number(MOST_CARDS, "cards put in"),
    "freed": number(MOST_CARDS, "jokers taken out"),
    "matches": flag("every card offered is one that a joker there stands for"),
    **_CHANGE,
}

TURN: Scope = {
    "opened": flag("the player opened in an earlier turn"),
    "opens": flag("the player had not opened, and this turn's new melds are an opening"),
    "melds": number(MOST_CARDS, "new melds"),
    "plain_melds": number(MOST_CARDS, "new melds with no joker"),
    "added": number(MOST_CARDS, "cards added to earlier melds"),
    "added_early": flag("a card was added before the player had opened"),
    "freed": number(MOST_CARDS, "jokers taken from the table"),
    "swapped_early": flag("a joker was taken before the player had opened"),
    "jokers_melded": number(MOST_CARDS, "jokers put into new melds"),
    "jokers_on_own": number(MOST_CARDS, "jokers added to the player's earlier melds"),
    "jokers_on_others": number(MOST_CARDS, "jokers added to other players' melds"),
    "took": flag("the card drawn came from the discards"),
    "took_melded": flag("that card went into a new meld"),
    "took_added": flag("that card went into an earlier meld"),
    "took_value": number(MOST_POINTS, "the value of the new meld that holds that card"),
    "left": number(MOST_CARDS, "cards in hand after melding, before any discard"),
    "only_jokers_left": flag("no natural card is among them"),
    "discards_taken": flag("the discard is the card just taken"),
    "discards_joker": flag("the discard is a joker"),
    "taken": text("the card taken"),
}

SCOPES: dict[str, Scope] = {
    "meld": MELD,
    "opening": OPENING,
    "layoff": LAYOFF,
    "swap": SWAP,
    "draw": {
        "from_discards": flag("the card comes from the discards"),
        "opened": TURN["opened"],
    },
    "call": {
        "opened": flag("the caller has opened"),
        "calls_made": number(MOST_CARDS, "calls already allowed to the caller in this deal"),
        "own_discard": flag("the caller threw the card"),
    },
    "turn": TURN,
    "move": {
        "in_turn": flag("it is this player's move"),
        "in_order": flag("the move fits this point of the turn"),
        "available": flag("the cards are where the move needs them"),
        "player": text("who moves"),
        "expected": text("what should happen now"),
        "missing": text("what is not there"),
    },
    "score": {
        "score": number(HIGHEST_SCORE, "the player's score before the hand"),
        "points": number(MOST_POINTS, "the points left in the player's hand"),
        "won": flag("the player went out"),
        "others_points": number(MOST_PLAYERS * MOST_POINTS, "the points left in the other hands"),
        "kaluki": flag("the winner laid the whole hand in one turn"),
    },
    "finish": {
        "at_once": flag("the winner had laid nothing before the last turn"),
        "added": flag("the winner played to other melds in that turn"),
    },
    "standing": {"score": number(HIGHEST_SCORE, "the player's score")},
    "buyin": {
        "out": flag("the player has just gone over the limit"),
        "buyins": number(MOST_CARDS, "buy-ins that the player has had"),
        "others_in": number(MOST_PLAYERS, "other players still in"),
        "highest_in": number(HIGHEST_SCORE, "the highest score still in"),
        "player": text("who asks"),
    },
    "settlement": {
        "losers": number(MOST_PLAYERS - 1, "players in the hand besides the winner"),
        "kaluki": flag("the winner laid the whole hand in one turn"),
    },
}

"""Put what each passage of the chapters claims to the engine. `said` has the passage's numbers."""

import kaluki

# These passages give advice, or name things that the engine does whatever the rules.
CLAIM_NOTHING = {
    *("aim", "turn", "draw-stock", "never-rearranged", "no-colour", "sequence", "stop"),
    *("tip-pairs", "tip-calls", "tip-watch", "tip-stops", "tip-colours", "tip-poker"),
    *("tip-high-cards", "tip-lead-to-money", "deal-all", "kaluki", "no-least-real-cards"),
    *("brief-turn", "brief-hand", "aim-of-the-night", "brief-sequence", "money-card"),
}
RUN, SET, TWO_JOKERS = "5H 6H 7H 8H", "9C 9D 9H 9S", "5H JK 7H JK 9H"
PUSHES = [("5H JK 7H 8H", "6H", -1), ("JH JK KH AH", "QH", 0)]
KINDS = {"5C 6D 7H 8S 9S": "straight", "2H 5H 9H JH KH": "flush", "4C 4D 4H 9S 9C": "full house"}
FIRST_IS_HIGHER = [
    "9C 9D 9H 2S 2C / 8C 8D 8H KS KC",
    "9C 9D 5H 5S 2C / 9H 9S 4H 4S KC",
    "9C 9D KH 6S 2C / 9H 9S KD 5C 4C",
]


class Probe:
    def __init__(self, rules, oracle):
        self.rules, self._oracle = rules, oracle

    def ask(self, op, **fields):
        return self._oracle.ask({"op": op, "rules": "it", "explain": False, **fields})

    def is_meld(self, cards):
        return self.ask("meld", cards=cards)["legal"]

    def value(self, cards):
        return self.ask("meld", cards=cards)["value"]

    def penalties(self, cards):
        return [kaluki.penalty(card, self.rules) for card in cards.split()]

    def turn(self, hand, moves, **more):
        return self.ask("turn", hand=hand, moves=moves.split("; "), **more)

    def game(self, players=None):
        return kaluki.Game(self.rules, players, seed=1)

    def seats(self, players):
        try:
            return bool(self.game(players))
        except kaluki.InputError:
            return False

    def dealt(self):
        view = self.game().view(0)
        return view, sum(view.hand_sizes) + view.stock + len(view.discards)

    def score(self, *hands):
        return self.ask("score", players=3, hands=[{"winner": 0, **each} for each in hands])

    def opens(self, melds):
        return self.ask("opening", melds=melds)

    def lead(self, hands, leads):
        return self.ask("stops", hands=hands, leader=0, leads=leads)

    def night(self, left, **won):
        won = {"poker": [1], **won} if self.rules["poker.played"] else won
        return self.ask("score", players=3, hands=[{"winner": 0, "left": left, "won": won}])


def table_size(it, said):
    least, most = said[:2]
    return it.seats(least) and it.seats(most) and not (it.seats(least - 1) or it.seats(most + 1))


def shortest(it, cards, least):
    cards = cards.split()
    return it.is_meld(cards[:least]) and not it.is_meld(cards[: least - 1])


def opening_points(it, said, is_summed):
    """Try to open with two runs that are each worth less than the points, and together more."""
    small, both = it.opens("6H 7H 8H 9H"), it.opens("6H 7H 8H 9H / 6S 7S 8S 9S")
    two_low_runs = it.turn(
        "2H 3H 4H 5H 2S 3S 4S 5S KD", "meld 2H 3H 4H 5H; meld 2S 3S 4S 5S; discard KD"
    )
    exactly = it.opens("10H JH QH KH")
    return (
        both["legal"] == (is_summed and both["points"] >= said[-1])
        and small["legal"] == (small["points"] >= said[-1])
        and exactly["legal"] == (exactly["points"] >= said[-1])
        and not two_low_runs["legal"]
    )


def may_take(it, **moment):
    return it.turn("7H 2C 3D", "discard 2C", took="7H", **moment)["legal"]


def lays_nothing_unopened(it):
    added = it.turn("9H 2C 3D", "add 9H to 1; discard 2C", table=RUN)
    melded = it.turn("2H 3H 4H 5H 2C 3D", "meld 2H 3H 4H 5H; discard 2C")
    return not added["legal"] and melded["legal"] == it.opens("2H 3H 4H 5H")["legal"]


def swaps_unopened(it):
    moves = "swap 6H in 1; meld 2C 2D JK; discard 3S"
    return it.turn("6H 2C 2D 3S KS", moves, table="5H JK 7H 8H")["legal"]


def lays_off(it, own):
    return it.ask("layoff", meld=RUN, cards="9H", own=own)["legal"]


def goes_out_without_discarding(it):
    return it.turn("9H", "add 9H to 1", table=RUN, opened=True)["legal"]


def scores_of_a_hand(it):
    return it.score({"left": [[], ["7H"], ["8H"]]})["scores"]


def adding_points(it):
    return "fine" if it.rules["score.method"] == "losers" else "bonus"


def after_a_fine(it, points):
    kind = adding_points(it)
    hand = {"winner": 2, "left": [["2H"], ["2S"], []]}
    gained = it.ask("score", players=3, hands=[hand])["scores"][1]
    return it.ask("score", players=3, hands=[hand, {kind: 1, "points": points - gained}])


def buy_ins(it, said):
    def after(times):
        entries = [
            {adding_points(it): 1, "points": it.rules["match.limit"] + 1},
            {"buy_in": 1},
        ] * times
        return it.ask("score", players=3, hands=entries)

    chances, price = said
    paid = after(0)["money"][1] - after(1)["money"][1]
    return after(chances)["legal"] and not after(chances + 1)["legal"] and paid == price


def stakes(it, said):
    before, after = it.score()["money"][1], it.score({"left": [[], ["7H"], ["8H"]]})["money"][1]
    return [-before, before - after] == said


def colours_after_a_stop(it):
    """Tell whether the same colour may be led again, after red and after black."""
    hands = "2C 2S 5H 9D 9S / 7C 7D / KC KD"
    start = {"hands": hands, "leader": 0}
    same = [("3H", "5H"), ("4C", "2S")]
    return [it.ask("stops", **start, after=after, leads=lead)["legal"] for after, lead in same]


def claims(it, leads):
    return it.ask("stops", hands="2C JH 5S / 7C 7D", leader=0, leads=leads)["claims"]


def kitty(it, said):
    few, more = (it.night([0, 1, cards])["coins"] for cards in (1, 2))
    return few[2] - more[2] == more[0] - few[0] == said[0]


def opens_with_a_whole_hand(it):
    """Lay a dealt hand as four sets of twos and threes, which have no run and too few points."""
    spare = it.rules["deal.cards"] - 12
    sets = [" ".join(r + s for s in "CDHS"[: 3 + (i < spare)]) for i, r in enumerate("2233")]
    moves = "; ".join(f"meld {each}" for each in sets)
    return it.turn(f"{' '.join(sets)} KD", f"{moves}; discard KD")["legal"]


def adds_only_once_the_opening_is_down(it):
    """Try both orders, with an opening that the search finds in a hand that is rich in melds."""
    hand = "8S 9S 10S JS QS KS AS AC AD AH KC KD KH QC QD QH"
    opening = "meld AC AD AH; meld KC KD KH; meld QC QD QH"
    if it.rules["opening.count"] != "contract":
        opening = "meld 8S 9S 10S JS QS KS AS"
    alone, after, before = (
        it.turn(f"{hand} 9H 2C", f"{moves}; discard 2C", table=RUN)["legal"]
        for moves in (opening, f"{opening}; add 9H to 1", f"add 9H to 1; {opening}")
    )
    return after == alone and not before


def takes_off(it, **hand):
    fined = {"fine": 0, "points": 90}
    won = {"winner": 0, "left": [[], ["7H"], ["8H"]], **hand}
    return 90 - it.ask("score", players=3, hands=[fined, won])["scores"][0]


def best_of_a_match(it, best):
    hands = []
    while not (match := it.score(*hands))["winners"]:
        hands.append({"left": [[], ["KH", "KS", "QH", "QS"], ["8H"]]})
    return match["scores"][match["winners"][0]] == best(match["scores"])


def plays_for_the_board(it):
    """End a night with coins on the board, and see that a showdown gives them all away."""
    game = kaluki.Game(it.rules.changed({"coins.start": 30, "coins.ante": 1}), 3, seed=1)
    while not game.over:
        game = game.play(kaluki.bot("plain").choose(game.view(game.to_act)))
    return not any(game.view(0).board.values())


def later_lead(it, hands, card):
    return it.ask("stops", hands=hands, leader=0, after="3H", leads=card)["legal"]


CHECKS = {
    "low-wins": lambda it, said: scores_of_a_hand(it)[1] > 0,
    "high-wins": lambda it, said: scores_of_a_hand(it)[0] > 0,
    "pack": lambda it, said: (
        table_size(it, said) and it.dealt()[1] == said[-1] == 52 * said[2] + said[3]
    ),
    "seats": lambda it, said: it.seats(said[1]) and not it.seats(said[1] + 1),
    "deal": lambda it, said: min(it.dealt()[0].hand_sizes) == said[0],
    "deal-by-contract": lambda it, said: (
        min(it.dealt()[0].hand_sizes) == it.rules["contract.deals"][0].cards
    ),
    "upcard": lambda it, said: len(it.dealt()[0].discards) == 1,
    "no-upcard": lambda it, said: not it.dealt()[0].discards,
    "draw-either": lambda it, said: may_take(it, round=1) and may_take(it, opened=True),
    "draw-mostly-either": lambda it, said: may_take(it, round=2),
    "throw-back-once-opened": lambda it, said: (
        not may_take(it) and it.turn("7H 2C", "discard 7H", took="7H", opened=True)["legal"]
    ),
    "calls": lambda it, said: it.ask(
        "referee", record="players: A, B, C\nA: draw\nA: discard AC\nC: call"
    )["legal"],
    "set-of-suits": lambda it, said: shortest(it, SET, said[0]) and not it.is_meld("9C 9C 9H 9S"),
    "set-with-repeats": lambda it, said: shortest(it, SET, said[0]) and it.is_meld("9C 9C 9H 9S"),
    "set": lambda it, said: not it.is_meld("9C 9D 9H 8S"),
    "run-of-a-size": lambda it, said: shortest(it, "5H 6H 7H 8H 9H", said[0]),
    "run": lambda it, said: not it.is_meld("5H 6H 7H 9H"),
    "ace-high": lambda it, said: it.is_meld("JH QH KH AH") and not it.is_meld("AH 2H 3H 4H"),
    "ace-either": lambda it, said: (
        it.is_meld("JH QH KH AH") and it.is_meld("AH 2H 3H 4H") and not it.is_meld("KH AH 2H 3H")
    ),
    "joker": lambda it, said: it.is_meld("5H JK 7H 8H") and it.is_meld("9C 9D 9H JK"),
    "joker-in-runs": lambda it, said: it.is_meld("5H JK 7H 8H") and not it.is_meld("9C 9D 9H JK"),
    "real-cards": lambda it, said: not it.is_meld(["9H"] * (said[0] - 1) + ["JK"] * (4 - said[0])),
    "opening": lambda it, said: lays_nothing_unopened(it) and not swaps_unopened(it),
    "opening-or-a-joker": lambda it, said: lays_nothing_unopened(it) and swaps_unopened(it),
    "open-single": lambda it, said: opening_points(it, said, is_summed=False),
    "open-sum": lambda it, said: opening_points(it, said[:1], is_summed=True),
    "open-any": lambda it, said: it.opens("2H 3H 4H 5H")["legal"],
    "open-contract": lambda it, said: not it.opens("9H 10H JH QH KH AH")["legal"],
    "values": lambda it, said: [it.value(f"{r}C {r}D {r}H {r}S") / 4 for r in "7QA"] == [7, *said],
    "values-with-ranks": lambda it, said: it.value("QC QD QH QS") == 4 * said[0],
    "set-of-four": lambda it, said: not it.is_meld(f"{SET} JK"),
    "whole-hand": lambda it, said: opens_with_a_whole_hand(it),
    "add-after-opening": lambda it, said: adds_only_once_the_opening_is_down(it),
    "joker-pushed": lambda it, said: (
        [it.ask("layoff", meld=run, cards=card)["result"][end] for run, card, end in PUSHES]
        == ["JK=9H", "JK=10H"]
    ),
    "no-swap": lambda it, said: not it.ask("swap", meld="5H JK 7H 8H", cards="6H")["legal"],
    "swap-several": lambda it, said: (
        not it.is_meld(TWO_JOKERS) or it.ask("swap", meld=TWO_JOKERS, cards="6H 8H")["freed"] == 2
    ),
    "swap-both-suits-at-once": lambda it, said: (
        not it.is_meld("KH KS JK") or it.ask("swap", meld="KH KS JK", cards="KC KD")["freed"] == 1
    ),
    "void-hand": lambda it, said: (
        it.ask("score", players=3, hands=[{"void": True}] * 20)["scores"] == [0, 0, 0]
    ),
    "out-takes-off": lambda it, said: takes_off(it, kaluki=False) == said[0],
    "kaluki-takes-off": lambda it, said: takes_off(it, kaluki=True) == said[0],
    "empty-table-takes-off": lambda it, said: (
        takes_off(it, kaluki=True, unopened=[1, 2]) == said[0]
    ),
    "lowest-is-best": lambda it, said: best_of_a_match(it, min),
    "highest-is-best": lambda it, said: best_of_a_match(it, max),
    "nobody-drops-out": lambda it, said: not after_a_fine(it, 1000)["out"],
    "brief-target-lowest": lambda it, said: CHECKS["target"](it, said) and best_of_a_match(it, min),
    "brief-target-highest": lambda it, said: (
        CHECKS["target"](it, said) and best_of_a_match(it, max)
    ),
    "brief-deals-lowest": lambda it, said: CHECKS["deals"](it, said) and best_of_a_match(it, min),
    "brief-deals-highest": lambda it, said: CHECKS["deals"](it, said) and best_of_a_match(it, max),
    "brief-jokers": lambda it, said: it.is_meld("5H JK 7H 8H"),
    "brief-values-high-ace": lambda it, said: it.value("JH QH KH AH") == 3 * said[0] + said[1],
    "lay-off-anywhere": lambda it, said: lays_off(it, own=True) and lays_off(it, own=False),
    "lay-off-on-others": lambda it, said: lays_off(it, own=False) and not lays_off(it, own=True),
    "swap": lambda it, said: it.ask("swap", meld="5H JK 7H 8H", cards="6H")["legal"],
    "out-by-discard": lambda it, said: not goes_out_without_discarding(it),
    "out-either-way": lambda it, said: goes_out_without_discarding(it),
    "one-reshuffle": lambda it, said: it.rules["stock.reshuffles"] == 1,
    "losers-score": lambda it, said: scores_of_a_hand(it)[1:] == it.penalties("7H 8H"),
    "winner-scores": lambda it, said: scores_of_a_hand(it) == [sum(it.penalties("7H 8H")), 0, 0],
    "penalties": lambda it, said: it.penalties("7S QS AS JK") == [7, *said],
    "penalties-with-ranks": lambda it, said: it.penalties("QS") == said,
    "elimination": lambda it, said: (
        not after_a_fine(it, said[0])["out"] and after_a_fine(it, said[0] + 1)["out"]
    ),
    "target": lambda it, said: (
        after_a_fine(it, said[0])["winners"] and not after_a_fine(it, said[0] - 1)["winners"]
    ),
    "deals": lambda it, said: it.score(*[{"left": [[], ["7H"], ["8H"]]}] * said[0])["winners"],
    "buy-in": buy_ins,
    "stakes": stakes,
    "tip-one-big-meld": lambda it, said: not it.opens("KC KD KH")["legal"],
    "tip-jokers": lambda it, said: it.penalties("JK") > it.penalties("KS"),
    "clue-deal": lambda it, said: (
        min(it.dealt()[0].hand_sizes) == said[0] and it.dealt()[1] % 52 == said[1]
    ),
    "clue-single": lambda it, said: not it.opens("6H 7H 8H 9H / 6S 7S 8S 9S")["legal"],
    "clue-sum": lambda it, said: it.opens("6H 7H 8H 9H / 6S 7S 8S 9S")["legal"],
    "clue-contract": lambda it, said: "contract" in it.opens(RUN),
    # The rest are Caliente's.
    "round-with-poker": lambda it, said: "poker" in it.game().view(0).board,
    "round-without-poker": lambda it, said: "poker" not in it.game().view(0).board,
    "players": lambda it, said: (
        table_size(it, said) and it.ask("score", players=3, hands=[])["coins"][0] == said[2]
    ),
    "ante": lambda it, said: it.night([0, 1, 1])["board"]["JH"] >= 3 * said[0],
    "coins-stay": lambda it, said: (
        it.night([0, 1, 1])["board"]["JH"] == it.game(3).view(0).board["JH"]
        or it.rules["claim.by"] == "holding"
    ),
    "poker": lambda it, said: (
        it.ask("poker", hands="2H 5H 9H JH KH 3C / AC AD 6S 7C 8D 9S")["winners"] == [0]
    ),
    "poker-ranking": lambda it, said: (
        it.ask("poker", hands="2H 5H 9H JH KH / 4C 5D 6S 7C 8D")["winners"] == [0]
    ),
    "poker-kinds": lambda it, said: all(
        it.ask("poker", hands=hand)["best"][0]["category"] == KINDS[hand] for hand in KINDS
    ),
    "poker-kickers": lambda it, said: (
        all(it.ask("poker", hands=hands)["winners"] == [0] for hands in FIRST_IS_HIGHER)
        and it.ask("poker", hands="9S 9H 7S 5S 4S 2S / 9C 9D 7C 5C 4C 2C")["winners"] == [0, 1]
    ),
    "lowest-straight": lambda it, said: (
        it.ask("poker", hands="2C 3D 4S 5H 6H / AH 2D 3C 4C 5C")["winners"] == [0]
        and it.ask("poker", hands="AH 2D 3C 4C 5C / KC KD KH 7S 8S")["winners"] == [0]
        and it.ask("poker", hands="7C 7D 9S JH 5H / QH KD AC 2C 3C")["winners"] == [0]
    ),
    "lowest-ties": lambda it, said: all(
        it.lead("3C 3S 9S / 7C 7D", card)["legal"] for card in ("3C", "3S")
    ),
    "lowest-later": lambda it, said: (
        [later_lead(it, "3C 5S 9S / 7C 7D", card) for card in ("5S", "9S")] == [True, False]
    ),
    "same-colour-again": lambda it, said: later_lead(it, "5D 9H / 7H 7D", "5D"),
    "open-hands": lambda it, said: plays_for_the_board(it),
    "brief-spare": lambda it, said: (
        kaluki.Move("swap") in it.game(3).legal_moves() or not it.rules["deal.spare_with_money"]
    ),
    "brief-no-kitty": lambda it, said: "kitty" not in it.night([0, 1, 1])["board"],
    "betting": lambda it, said: it.night([0, 1, 1])["board"]["poker"] == 0,
    "first-lead-without-poker": lambda it, said: (
        it.game(3).to_act == 0 or it.rules["deal.spare"] != "none"
    ),
    "any-card-later": lambda it, said: it.ask(
        "stops", hands="2S 9S / 7C 7D", leader=0, after="3H", leads="9S"
    )["legal"],
    "any-card": lambda it, said: it.lead("2S 9S / 7C 7D", "9S")["legal"],
    "other-colour": lambda it, said: colours_after_a_stop(it) == [False, False],
    "other-colour-after-red": lambda it, said: colours_after_a_stop(it) == [False, True],
    "claim-by-playing": lambda it, said: not claims(it, "") and "JH" in claims(it, "2C JH"),
    "claim-by-holding": lambda it, said: "JH" in claims(it, ""),
    "combination": lambda it, said: "QKH" not in it.lead("2C QH 5S / KH 7D", "2C QH")["claims"],
    "poker-compartment": lambda it, said: "poker" in it.night([0, 1, 1])["board"],
    "kitty-compartment": lambda it, said: "kitty" in it.night([0, 1, 1])["board"],
    "kitty": kitty,
    "night": lambda it, said: it.ask(
        "score", players=3, hands=[{"fine": 1, "points": it.rules["coins.start"]}]
    )["over"],
}
# The first screen says in fewer words what these passages say.
IN_BRIEF = {
    "brief-turn-either": "draw-either",
    "brief-calls": "calls",
    "brief-single": "open-single",
    "brief-sum": "open-sum",
    "brief-contract": "open-contract",
    "brief-values": "values",
    "brief-elimination": "elimination",
    "brief-colour": "other-colour",
    "brief-colour-after-red": "other-colour-after-red",
    "brief-playing": "claim-by-playing",
    "brief-holding": "claim-by-holding",
    "brief-kitty": "kitty-compartment",
    "brief-night": "night",
}
CHECKS |= {brief: CHECKS[full] for brief, full in IN_BRIEF.items()}

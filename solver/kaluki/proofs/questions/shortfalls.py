"""Find the faults of a rule file that take only arithmetic, such as a pack that is too small."""

from collections.abc import Iterator
from typing import NamedTuple

from kaluki.cards import DECK
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.turns.opening import contract_for
from kaluki.games.stops.poker import HAND
from kaluki.games.stops.sequences import board
from kaluki.rulesets.ruleset import RuleSet


class Shortfall(NamedTuple):
    kind: str
    message: str


def deals(rules: RuleSet) -> range:
    """Return the deals whose openings differ. A rising opening counts for `match.deals` deals."""
    lists = (rules[key] for key in ("contract.deals", "set.sizes", "run.sizes"))
    rising = rules["match.deals"] if rules["opening.rise"] and rules.matters("match.deals") else 1
    return range(1, max(rising, *map(len, lists)) + 1)


def largest_deal(rules: RuleSet) -> int:
    return max(contract_for(rules, deal).cards for deal in deals(rules))


def shortfalls(rules: RuleSet) -> Iterator[Shortfall]:
    if rules["players.min"] > rules["players.max"]:
        yield Shortfall("players", "The fewest players are more than the most, so nobody can play.")
    yield from _ARITHMETIC_BY_GAME[rules.game.name](rules)


def _stops_arithmetic(rules: RuleSet) -> Iterator[Shortfall]:
    players = rules["players.max"]
    hands = players if rules["deal.spare"] == "none" else players + 1
    hand = (len(DECK) - rules["deal.out_of_play"]) // hands
    if hand < HAND and rules["poker.played"]:
        reason = f"{players} players get {hand} cards, short of a poker hand"
        yield Shortfall("small-pack", f"The pack is too small: {reason}.")
    if (ante := rules["coins.ante"] * len(board(rules))) > rules["coins.start"]:
        yield Shortfall("ante", f"The ante of {ante} is more than a player starts with.")


def _rummy_arithmetic(rules: RuleSet) -> Iterator[Shortfall]:
    players = rules["players.max"]
    if rules["opening.count"] == "contract" and not rules["contract.deals"]:
        yield Shortfall("no-opening", "Openings are by contract, but no contract is listed.")
    pack_sizes = [len(whole_pack(rules.for_players(seats))) for seats in range(players + 1)]
    if min(pack_sizes) < len(whole_pack(rules)):
        yield Shortfall("small-pack", "The list of packs gives a larger table a smaller pack.")
    dealt = largest_deal(rules)
    for seats in range(players, rules["players.min"] - 1, -1):
        if seats * dealt + 1 >= pack_sizes[seats]:
            reason = f"{seats} hands of {dealt} leave no stock from {pack_sizes[seats]} cards"
            yield Shortfall("small-pack", f"The pack is too small: {reason}.")
            return


_ARITHMETIC_BY_GAME = {"rummy": _rummy_arithmetic, "stops": _stops_arithmetic}

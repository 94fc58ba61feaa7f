"""Find what is wrong with a rule file."""

from collections.abc import Iterator
from itertools import combinations

import z3

from kaluki.cards import DECK
from kaluki.games.rummy.opening import contract_for
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.stops.poker import HAND
from kaluki.games.stops.sequences import board
from kaluki.oracle.operation import Reply
from kaluki.proofs.edges import Progress, never_decides
from kaluki.proofs.inquiry import Inquiry
from kaluki.proofs.situations.melds import OpeningSituation
from kaluki.proofs.terms import Z, at_most, both
from kaluki.rulesets.ruleset import RuleSet
from kaluki.wording import listed

_SMALL_GROUP = 3


def lint(rules: RuleSet, progress: Progress = lambda _: None) -> list[Reply]:
    """The faults. Each has a `kind`, a `message` and the `clauses` to blame."""
    needs = rules.game.read("lint.toml")["need"]
    faults = list(_arithmetic(rules))
    for scope in rules.game.facts:
        own = [need for need in needs if need["scope"] == scope]
        house = [clause for clause in rules.house_clauses.values() if clause.scope == scope]
        # Without melds there are no openings either, and saying so twice would not help.
        if not (own or house) or (scope != "meld" and any(f["kind"] == "no-meld" for f in faults)):
            continue
        progress(scope)
        inquiry = Inquiry(scope, [rules])
        found: list[Reply] = []
        for need in own:
            found += [] if any(f["kind"] == "no-meld" for f in found) else _unmet(inquiry, need)
        faults += found or [fault for clause in house for fault in _idle(inquiry, clause.id)]
    return faults


def _idle(inquiry: Inquiry, id: str) -> Iterator[Reply]:
    if id not in inquiry.holds[0]:
        # Making a shipped clause always true is how it is switched off.
        if id not in inquiry.rule_sets[0].game.scope(inquiry.scope)[0]:
            yield _fault("never-matters", f"`{id}` is true whatever the cards.", [id])
    elif never_decides(inquiry, id) == "proved":
        message = f"`{id}` never decides anything: other clauses refuse all that it does."
        yield _fault("never-matters", message, [id])


def _fault(kind: str, message: str, clauses: list[str] | None = None) -> Reply:
    return {"kind": kind, "message": message, "clauses": clauses or []}


def _largest_deal(rules: RuleSet) -> int:
    deals = range(len(rules["contract.deals"]) or 1)
    return max(contract_for(rules, deal).cards for deal in deals)


def _arithmetic(rules: RuleSet) -> Iterator[Reply]:
    players = rules["players.max"]
    if rules["players.min"] > players:
        yield _fault("players", "`players.min` is above `players.max`, so nobody can play.")
    if rules.game.name == "stops":
        hand = (len(DECK) - rules["deal.out_of_play"]) // (
            players + (rules["deal.spare"] != "none")
        )
        if hand < HAND:
            yield _fault(
                "small-pack",
                f"The pack is too small: {players} players get {hand} "
                "cards, short of a poker hand.",
            )
        if (ante := rules["coins.ante"] * len(board(rules))) > rules["coins.start"]:
            yield _fault("ante", f"The ante of {ante} is more than a player starts with.")
        return
    if rules["opening.count"] == "contract" and not rules["contract.deals"]:
        yield _fault("no-opening", "Openings are by contract, but `contract.deals` lists none.")
    dealt = _largest_deal(rules)
    if players * dealt + 1 >= (pack := len(whole_pack(rules))):
        yield _fault(
            "small-pack",
            f"The pack is too small: {players} hands of {dealt} leave no stock from {pack} cards.",
        )


def _unmet(inquiry: Inquiry, need: Reply) -> Iterator[Reply]:
    rules, space = inquiry.rule_sets[0], inquiry.space
    if "always" in need:
        if inquiry.solver.find(z3.Not(inquiry.formula(need["always"]))):
            yield _fault(need["kind"], need["message"])
        return
    if "when" in need and not inquiry.solver.find(inquiry.formula(need["when"])):
        return
    goals = {"": inquiry.formula(need["some"])}
    if need.get("every_hand_size"):
        sizes = range(2, _largest_deal(rules) + 2)
        goals = {
            f" with {n} cards": both(goals[""], inquiry.formula(f"left == {n}")) for n in sizes
        }
    if isinstance(space, OpeningSituation):
        # The opening must fit a hand, with any card that has to be discarded.
        called = rules["call.limit"] * (1 + rules["call.extra_cards"])
        spare = called + (rules["out.discard"] == "optional")
        goals = {
            f" in deal {deal + 1}" * (space.melds.deals > 1): both(
                goals[""],
                space.melds.deal == deal,
                at_most(
                    space.facts(rules).size,
                    contract_for(rules, deal).cards + spare,
                ),
            )
            for deal in range(space.melds.deals)
        }
    for where, goal in goals.items():
        if not inquiry.solver.find(goal, inquiry.legal[0]):
            group = _conflict(inquiry, goal)
            blame = " conflict" if len(group) > 1 else " forbids it"
            why = f": {listed(f'`{id}`' for id in group)}{blame}" if group else ""
            within = "" if space.is_complete else f" Searched: {space.bounds}."
            yield _fault(need["kind"], f"{need['message']}{where}{why}.{within}", group)
            return


def _conflict(inquiry: Inquiry, goal: Z) -> list[str]:
    """A smallest group of clauses that leaves no case. The fixed ones are taken for granted."""
    rules, holds = inquiry.rule_sets[0], inquiry.holds[0]
    fixed = [term for id, term in holds.items() if rules.clauses[id].fixed]
    suspects = [id for id in holds if not rules.clauses[id].fixed]

    def clashes(group: list[str] | tuple[str, ...]) -> bool:
        return not inquiry.solver.find(goal, *fixed, *(holds[id] for id in group))

    needed = list(suspects)
    for id in suspects:
        if clashes(rest := [each for each in needed if each != id]):
            needed = rest
    smaller = (
        group
        for size in range(1, min(len(needed), _SMALL_GROUP + 1))
        for group in combinations(suspects, size)
    )
    return list(next(filter(clashes, smaller), needed))

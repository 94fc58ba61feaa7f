"""Each named rule lints, proves and plays under every rule set, or lint says why not."""

import pytest

import kaluki
import selfplay
from helpers import CHECKED, NAMED, extended
from kaluki.proofs.questions.lint import lint
from kaluki.proofs.questions.named_rules import without_and_with
from kaluki.proofs.store.cache import remembered
from kaluki.proofs.theorems.prover import Prover
from kaluki.proofs.theorems.theorem import theorems_for
from kaluki.rulesets.library import load, shipped_names
from kaluki.site.solver.faults import fault_in_words

PAIRS = [(rule.name, base) for rule in NAMED for base in shipped_names(rule.game.name)]
WITHOUT_CALLS = "classic bicycle british kalooki-40 kalooki-51 romme rami scala-40"
ONE_JOKER = ("never decides anything", "rami scala-40")
NO_RUN_IN_DEAL_ONE = ("Nobody can ever open in deal 1", "jamaican")
# Lint finds fault with these named rules, in these words, under these rule sets and no others.
REFUSED = {
    "call-price": ("because of `call.limit`", WITHOUT_CALLS),
    "late-calls": ("because of `call.limit`", WITHOUT_CALLS),
    "first-round-bonus": ("`out.first_round`", "scala-40"),
    "jokers-in-a-run": ONE_JOKER,
    "jokers-in-a-set": ONE_JOKER,
    "jokers-never-outnumber": ONE_JOKER,
    "jokers-when-laid": ONE_JOKER,
    "never-below-zero": (
        "`score.out_bonus`",
        "classic bicycle british kalooki-40 kalooki-51 jamaican romme scala-40",
    ),
    "no-last-deal-discard": ("because of `match.end`", "classic bicycle british scala-40"),
    "no-spare-with-money": ("because of `deal.spare`", "caliente"),
    "pure-run": NO_RUN_IN_DEAL_ONE,
    "three-in-a-row": NO_RUN_IN_DEAL_ONE,
    "rising-opening": ("because of `opening.count`", "jamaican"),
    "whole-hand-opens": ("because of `opening.count`", "jamaican"),
    "runs-grow-by-deal": ("never decides anything", "jamaican"),
    "unlimited-buy-ins": (
        "because of `match.end`",
        "bicycle kalooki-40 kalooki-51 jamaican romme rami",
    ),
    "unopened-double": ("because of `score.unopened`", "rami scala-40"),
}


def check_a_hand(rules, players, bot=None):
    table = selfplay.play(rules, players, seed=3, hands=1, wild=0.1, bot=bot)
    reply = kaluki.ask({"op": "referee", "record": table.record, "explain": False})
    assert table.state.hand_is_over and reply["legal"]
    assert reply["position"] == table.position(None)


@pytest.mark.parametrize("rule", CHECKED)
def test_bots_play_under_each_and_the_referee_accepts_it(rule):
    _, rules = without_and_with(rule)
    is_for_many = rule.name in ("pack-by-players", "nine-players")
    check_a_hand(rules, rules["players.max"] if is_for_many else 3)


@pytest.mark.parametrize(("name", "base"), PAIRS)
def test_each_lints_proves_and_plays_under_each_rule_set(name, base):
    in_a_file = extended(load(base), f'use = ["{name}"]')
    found = lint(in_a_file)
    faults = " ".join(fault["message"] for fault in found)
    for fault in found:
        shown = fault_in_words(in_a_file, fault)
        assert "what you changed" in shown
        assert not any(each in shown for each in ("`", name, *fault["settings"]))
    reason, bases = REFUSED.get(name, ("", ""))
    assert reason in faults if base in bases.split() else not faults

    # A house rule may well make a theorem false, but Z3 must decide it and show the case.
    # With no refutation, a theorem is decided under the defaults, and not under every reading.
    claims = [theorem._replace(refuted_by={}) for theorem in theorems_for(in_a_file)]
    prover = Prover(solve=remembered)
    for proof in (prover.prove(claim, in_a_file) for claim in claims):
        assert proof["status"] in ("proved", "false", "vacuous"), proof
        assert proof["status"] != "false" or "example" in proof or "why" in proof, proof

    check_a_hand(kaluki.rules(base, use=[name]), 3, bot="careful")

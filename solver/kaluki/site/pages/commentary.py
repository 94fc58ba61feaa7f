"""A played hand, turn by turn, with the careful bot's reasons for one seat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kaluki.cards import spell
from kaluki.games.rummy import state as rummy
from kaluki.play.bots import CAREFUL, advice
from kaluki.play.match import Match, open_table
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import tables
from kaluki.site.live.markup import Html, prose, row, tag
from kaluki.site.live.moves import move_in_words, mover
from kaluki.site.pages.demo import LEARNER
from kaluki.site.pages.page import Page
from kaluki.wording import listed

_TURNS_UNFOLDED = 4  # at each end of a long hand


def played_hand(page: Page, rules: RuleSet) -> Html:
    record = page.contents.demo_record(rules)
    _, deal, *steps = [*open_table(record, page.oracle.find).going_back()][::-1]
    you = deal.state.players.index(LEARNER)
    is_rummy = isinstance(deal.state, rummy.State)
    if is_rummy:
        told = (step for step in steps if step.events[-1].move.verb != "pass")
        by_seat = groupby(told, lambda step: step.events[-1].move.seat)
        turns = [_turn([*turn], you) for _, turn in by_seat]
    else:
        turns = [_turn([step], you) for step in steps]
    first, middle, last = turns, [], []
    if is_rummy and len(turns) > 3 * _TURNS_UNFOLDED:
        edge = _TURNS_UNFOLDED
        first, middle, last = turns[:edge], turns[edge:-edge], turns[-edge:]
    folded = tag(
        "details", tag("summary", f"The next {len(middle)} turns"), tag("ul.turns", middle)
    )
    return tag(
        "div.worked",
        tables.position(rules, deal.view(you if is_rummy else None)),
        tag("p", prose(deal.state.news)),
        tag("ul.turns", first),
        [folded, tag("ul.turns", last)] if middle else None,
        tables.position(rules, steps[-1].view(None)),
        tag("a.try", "Step through it", href=page.replay_link(record)),
    )


def _turn(steps: Sequence[Match], you: int) -> Html:
    before, seat = steps[0].earlier, steps[0].events[-1].move.seat
    assert before
    did = prose(f"{mover(steps[0], you)} {listed(move_in_words(step, you) for step in steps)}.")
    news = [prose(f" {step.state.news}") for step in steps if step.state.news]
    if seat != you:
        return tag("li", tag("p", did, news))
    hand = tag("p.rule", "You hold ", row(before.view(you)["hands"][you]))
    reasons = " ".join(dict.fromkeys(_reasons(steps, you)))
    return tag("li.yours", hand, tag("p", did, news), tag("p.why", prose(reasons)))


def _reasons(steps: Sequence[Match], you: int) -> Iterator[str]:
    for step in steps:
        assert step.earlier
        move, reason = advice(CAREFUL, step.earlier.sight(you))
        cards = step.events[-1].move.cards
        if move.verb != "draw":
            yield f"Why {spell(cards)}? {reason}" if cards else reason

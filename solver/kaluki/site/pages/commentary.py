"""Draw a played hand turn by turn, with the hint's reasons for one seat."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from kaluki.cards import spell
from kaluki.games.codec import cards_of
from kaluki.play.bots import hint_for
from kaluki.play.match import Match, open_match
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import positions
from kaluki.site.live.markup import Html, fold, prose, row, tag
from kaluki.site.pages.demo import LEARNER, demo_record
from kaluki.site.pages.page import Page
from kaluki.wording import listed

_TURNS_UNFOLDED = 4  # A long hand shows this many turns at each end.


def played_hand(page: Page, rules: RuleSet) -> Html:
    record = demo_record(rules)
    _, deal, *steps = [*open_match(record, page.oracle.find).going_back()][::-1]
    you = deal.state.players.index(LEARNER)
    has_turns = deal.game.words.is_told_by_turns
    told = (step for step in steps if step.last.move.is_said_aloud)
    groups = groupby(told, lambda step: step.last.seat if has_turns else step)
    turns = [_turn([*turn], you) for _, turn in groups]
    first, middle, last = turns, [], []
    if has_turns and len(turns) > 3 * _TURNS_UNFOLDED:
        edge = _TURNS_UNFOLDED
        first, middle, last = turns[:edge], turns[edge:-edge], turns[-edge:]
    folded = fold("", f"The next {len(middle)} turns", tag("ul.turns", middle))
    return tag(
        "div.worked",
        positions.position(rules, deal.position(you if has_turns else None)),
        tag("p", prose(deal.news)),
        tag("ul.turns", first),
        [folded, tag("ul.turns", last)] if middle else None,
        positions.position(rules, steps[-1].position(None)),
        tag("a.try", "Step through it", href=page.replay_link(record)),
    )


def _turn(steps: Sequence[Match], you: int) -> Html:
    before, seat = steps[0].earlier, steps[0].last.seat
    assert before
    did = prose(f"{steps[0].told_to(you)[0]} {listed(step.told_to(you)[1] for step in steps)}.")
    news = [prose(f" {step.news}") for step in steps if step.news]
    if seat != you:
        return tag("li", tag("p", did, news))
    hand = tag("p.rule", "You hold ", row(before.position(you)["hands"][you]))
    reasons = " ".join(dict.fromkeys(_reasons(steps)))
    return tag("li.yours", hand, tag("p", did, news), tag("p.why", prose(reasons)))


def _reasons(steps: Sequence[Match]) -> Iterator[str]:
    for step in steps:
        assert step.earlier
        move, reason = hint_for(step.earlier)
        cards = cards_of(step.last.move)
        if not move.reveals_a_card:
            yield f"Why {spell(cards)}? {reason}" if cards else reason

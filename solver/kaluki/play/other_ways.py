"""Ask about a line that can be read two ways, before a record is called illegal because of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from kaluki.errors import InputError, Question, Undecided, quote
from kaluki.formats.header import Header
from kaluki.formats.records.actions import Action
from kaluki.play.replay import Replayed, replay_actions


def require_one_reading(header: Header, actions: Sequence[Action], replayed: Replayed) -> None:
    """Raise a question if another reading of a line in its hand gets past the first fault."""
    line = replayed.unsettled[0].line.number
    so_far = [action for action in actions if action.line.number <= line]
    deal = max((at for at, action in enumerate(so_far) if action.is_deal), default=0)
    for at, instead, question in _other_ways(header, so_far, replayed, deal):
        is_legal = False
        with suppress(InputError, Undecided):
            is_legal = not replay_actions(
                header, [*so_far[:at], instead, *so_far[at + 1 :]]
            ).unsettled
        if is_legal:
            raise question.put_at(instead.line.where)


def _other_ways(
    header: Header, actions: Sequence[Action], replayed: Replayed, deal: int
) -> Iterator[tuple[int, Action, Question]]:
    for at, (phrase, question) in replayed.other_ways.items():
        if deal < at < len(actions):
            yield at, actions[at]._replace(phrase=phrase), question
    dealt = actions[deal]
    if number := dealt.deal_number:
        contract = dealt.line.with_text(f"contract: {number}")
        problem = (
            f"is {quote(dealt.line.text)} played to contract {number}, or is that only a label?"
        )
        question = Question(problem, f"Write `{contract.text}` under it, or leave out the number.")
        yield deal, dealt._replace(position=[*(dealt.position or ()), contract]), question

"""When one answer is changed, keep all the others that still mean something."""

from collections.abc import Mapping

from kaluki.errors import InputError
from kaluki.operations.interview.questions import QuestionBank
from kaluki.operations.interview.sitting import GAME, Sitting


def that_still_apply(answers: dict[str, str], changed: str | None) -> dict[str, str]:
    """Drop another game's answers, and those that followed from the answer as it was."""
    if changed is None:
        return answers
    sitting = _read(answers) or Sitting(answers := _readable(answers, changed))
    while stale := [id for id in sitting.clashing() if _follows(sitting.bank, id, changed)]:
        answers = {id: given for id, given in answers.items() if id not in stale}
        sitting = Sitting(answers)
    return answers


def _follows(bank: QuestionBank, id: str, earlier: str) -> bool:
    before = bank.questions[id].after if id in bank.questions else []
    return any(each == earlier or _follows(bank, each, earlier) for each in before)


def _readable(answers: Mapping[str, str], changed: str) -> dict[str, str]:
    kept = {id: answers[id] for id in (GAME, changed) if id in answers}
    for id, given in answers.items():
        if _read({**kept, id: given}):
            kept[id] = given
    return {id: given for id, given in answers.items() if id in kept}


def _read(answers: Mapping[str, str]) -> Sitting | None:
    try:
        return Sitting(answers)
    except InputError:
        return None

"""When one answer is changed, keep all the others that still mean something."""

from collections.abc import Mapping

from kaluki.errors import InputError
from kaluki.operations.interview.questions import QuestionBank
from kaluki.operations.interview.sitting import GAME, Sitting


def that_still_apply(answers: dict[str, str], changed: str | None) -> dict[str, str]:
    """Drop another game's answers, and those that followed from the answer as it was."""
    if changed is None:
        return answers
    answers = answers if _can_be_read(answers) else _readable(answers, changed)
    while True:
        sitting = Sitting(answers)
        stale = [id for id in sitting.clashing() if _follows(sitting.bank, id, changed)]
        if not stale:
            return answers
        answers = {id: given for id, given in answers.items() if id not in stale}


def _follows(bank: QuestionBank, id: str, earlier: str) -> bool:
    before = bank.questions[id].after if id in bank.questions else []
    return any(each == earlier or _follows(bank, each, earlier) for each in before)


def _readable(answers: Mapping[str, str], changed: str) -> dict[str, str]:
    kept = {id: answers[id] for id in (GAME, changed) if id in answers}
    for id, given in answers.items():
        if _can_be_read({**kept, id: given}):
            kept[id] = given
    return {id: given for id, given in answers.items() if id in kept}


def _can_be_read(answers: Mapping[str, str]) -> bool:
    try:
        Sitting(answers)
    except InputError:
        return False
    return True

"""Find which values of the settings fit every answer so far.

Settings that some question ties together are kept in one group, as a list of the combinations
that fit. Groups are independent of each other, which keeps the lists short.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import log2

from kaluki.operations.interview import questions
from kaluki.operations.interview.questions import Choices, InterviewQuestion, Values

Combinations = list[Values]  # Every combination in a group has the same keys.
GivenAnswer = tuple[InterviewQuestion, str]


def information(answers: Counter[str]) -> float:
    """Return how many bits it would tell to learn which of these answers is given."""
    shares = [number / answers.total() for number in answers.values()]
    return round(-sum(share * log2(share) for share in shares), 6)


class Possible:
    def __init__(self, choices: Choices, answers: Sequence[GivenAnswer]) -> None:
        self._choices = choices
        self.groups: list[Combinations] = []
        for question, answer in answers:
            tied = [group for group in self.groups if group[0].keys() & set(question.about)]
            joined = self._joined(tied, question.about)
            self.groups = [group for group in self.groups if group not in tied]
            self.groups.append([each for each in joined if question.answer_with(each) == answer])
            if self.is_impossible:
                break

    @property
    def is_impossible(self) -> bool:
        return not all(self.groups)

    def _joined(self, groups: Sequence[Combinations], keys: Iterable[str]) -> Combinations:
        """Join these groups into one, with every choice for the keys that they lack."""
        lacking = [key for key in keys if not any(key in group[0] for group in groups)]
        parts = product(*groups, questions.every_combination(lacking, self._choices))
        return [{key: value for part in each for key, value in part.items()} for each in parts]

    def answers_to(self, question: InterviewQuestion) -> Counter[str]:
        """Return the answers still possible, each with how many combinations give it."""
        tied = [_only(question.about, group) for group in self.groups]
        joined = self._joined([group for group in tied if group[0]], question.about)
        return Counter(map(question.answer_with, joined))

    def settled(self) -> Values:
        return {
            key: value
            for group in self.groups
            for key, value in group[0].items()
            if all(each[key] == value for each in group)
        }


def _only(keys: Sequence[str], group: Combinations) -> Combinations:
    """Return a group's different combinations of these keys alone."""
    shared = [key for key in keys if key in group[0]]
    different = dict.fromkeys(tuple(each[key] for key in shared) for each in group)
    return [dict(zip(shared, values, strict=True)) for values in different]


def clash(choices: Choices, answers: Sequence[GivenAnswer]) -> list[GivenAnswer]:
    """Return a smallest group of answers that cannot all hold."""
    needed = list(answers)
    for answer in answers:
        if Possible(choices, [each for each in needed if each != answer]).is_impossible:
            needed.remove(answer)
    smaller = (group for size in range(2, len(needed)) for group in combinations(answers, size))
    impossible = (list(group) for group in smaller if Possible(choices, group).is_impossible)
    return next(impossible, needed)

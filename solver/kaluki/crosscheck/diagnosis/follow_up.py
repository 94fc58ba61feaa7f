"""Ask a program further questions about its failures, under the rules that it plays by."""

from kaluki.crosscheck.adapter.examiner import Examiner
from kaluki.crosscheck.adapter.marking import Marks
from kaluki.crosscheck.adapter.outcomes import CaseOutcome
from kaluki.crosscheck.cases.fairness import fair_case
from kaluki.crosscheck.cases.style import Style
from kaluki.operations.fields import Json


class FollowUp:
    """A follow-up asks the questions that shrink a failure. The report counts none of them."""

    def __init__(self, examiner: Examiner, style: Style, marks: Marks) -> None:
        self._examiner, self._marks = examiner, marks
        self.style, self.rules = style, marks.rules
        self.ran_out_of_time = False

    def tried(self, request: Json) -> CaseOutcome | None:
        """Return the outcome of an arranged request, or None if it is unfair or too late."""
        if known := self._examiner.exchange_of(request):
            return self._marks[known]
        if not self._examiner.has_time():
            self.ran_out_of_time = True
        elif self.style.can_take(request) and (case := fair_case(self.rules, self.style, request)):
            for answered in self._examiner.ask(self.rules, [case]):
                return self._marks.mark(*answered)
        return None

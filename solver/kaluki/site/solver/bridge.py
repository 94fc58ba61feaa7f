"""The solver's web worker calls Python only through this module."""

import json

from kaluki.errors import InputError, Undecided
from kaluki.progress import Progress
from kaluki.site.live.bridge import Bridge
from kaluki.site.live.figures import Figures
from kaluki.site.live.markup import coded
from kaluki.site.live.problems import problem
from kaluki.site.live.question_form import TypedQuestion
from kaluki.site.solver.answers import answer
from kaluki.wording import sentence


class SolverBridge:
    def __init__(self, house_json: str, progress: Progress) -> None:
        self._engine, self._progress = Bridge(house_json), progress
        self._figures = Figures(self._engine.oracle, self._engine.render.root)

    def handle(self, fields: str, own_texts: str) -> str:
        """Answer a question whose fields come as JSON, and return HTML."""
        self._engine.remember(own_texts)
        try:
            html = answer(TypedQuestion(**json.loads(fields)), self._figures, self._progress).html
        except (InputError, Undecided) as error:
            html = problem(coded(sentence(str(error))))
        return str(html)

"""Declare what `find` is asked, apart from Z3, so that the command's help loads quickly."""

from dataclasses import dataclass
from typing import Annotated

from kaluki.operations.fields import Text, Whole

USUAL_CASES = 3
SCOPE_HELP = "What it is about: meld (the default), opening, layoff, swap, turn, lead, ..."
_GIVEN = "The cases to look among. Default: the legal ones, unless the formula names `legal`."
_LIMIT = f"How many cases to show. Default: {USUAL_CASES}."


@dataclass
class FindRequest:
    formula: Annotated[str, Text()]
    scope: Annotated[str, Text().as_option(SCOPE_HELP)] = ""
    given: Annotated[str, Text().as_option(_GIVEN, "FORMULA")] = ""
    least: Annotated[str, Text().as_option("Only cases with the least of this.", "EXPR")] = ""
    most: Annotated[str, Text().as_option("Only cases with the most of this.", "EXPR")] = ""
    limit: Annotated[int, Whole().as_option(_LIMIT, "N")] = USUAL_CASES

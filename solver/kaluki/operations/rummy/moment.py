"""Read and describe where in a match a question falls."""

from dataclasses import dataclass
from typing import Annotated

from kaluki.errors import InputError
from kaluki.games.rummy.rows import Moment
from kaluki.operations.fields import Whole, in_range
from kaluki.operations.table_size import TableSizeField
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import LONGEST_LIST

ROUND_HELP = "Which of the player's turns in the deal it is, for house rules that ask. Default: 2."
_DEAL = Whole("Deal number, for contracts", is_rare=True).as_option(
    "The deal's number, for contracts and rules that ask."
)
_ROUND = Whole("Which of your turns it is", is_rare=True).as_option(ROUND_HELP)
_HIGHEST_OPENING = Whole("Highest opening so far", is_rare=True).as_option(
    "The highest opening so far in the deal, for house rules that ask.", "POINTS"
)


@dataclass(kw_only=True)
class MomentFields(TableSizeField):
    deal: Annotated[int | None, _DEAL] = None
    deal_number: Annotated[int | None, Whole()] = None
    round: Annotated[int | None, _ROUND] = None
    highest_opening: Annotated[int | None, _HIGHEST_OPENING] = None


def last_deal(rules: RuleSet) -> int:
    """Return the highest `deal`, which picks a contract. `deal_number` may go on round them."""
    has_contracts = rules["opening.count"] == "contract" and rules["contract.deals"]
    return len(rules["contract.deals"]) if has_contracts else LONGEST_LIST


def moment_in(rules: RuleSet, fields: MomentFields) -> Moment:
    given = {"players": rules.usual_players}
    for name in ("deal_number", "round", "highest_opening", "players"):
        if (number := getattr(fields, name)) is not None:
            limits = rules.game.scope("opening").givens[name].type
            given[name] = in_range(name, number, limits.low, limits.high)
    if fields.deal is not None:
        deal = in_range("deal", fields.deal, 1, last_deal(rules))
        if given.setdefault("deal_number", deal) != deal:
            raise InputError("`deal` and `deal_number` name different deals", code="bad-request")
    return Moment(**given)


def round_in(rules: RuleSet, given: int | None) -> int:
    return moment_in(rules, MomentFields(round=given)).round


def moment_json(moment: Moment, last: int) -> dict[str, int]:
    """Return the request fields for a moment, leaving out what is taken for granted."""
    usual = Moment()._asdict()
    return {
        "deal" if name == "deal_number" and value <= last else name: value
        for name, value in moment._asdict().items()
        if value != usual[name]
    }


def moment_in_words(fields: MomentFields) -> str:
    """Return the start of a question, which says when it falls.

    >>> moment_in_words(MomentFields(deal=3, round=1))
    'In deal 3, round 1: '
    """
    parts = []
    if deal := fields.deal or fields.deal_number:
        parts.append(f"deal {deal}")
    if fields.round is not None:
        parts.append(f"round {fields.round}")
    if fields.players is not None:
        parts.append(f"a game of {fields.players}")
    if fields.highest_opening is not None:
        if not parts:
            return f"After an opening of {fields.highest_opening}: "
        parts.append(f"after an opening of {fields.highest_opening}")
    return f"In {', '.join(parts)}: " if parts else ""

"""The `start` operation begins one hand or round with given cards. `move` plays it on."""

from dataclasses import dataclass
from typing import Annotated, Any

from kaluki.card_reading import read_card
from kaluki.cards import Cards, unpinned
from kaluki.errors import InputError
from kaluki.formats.groups import read_hands
from kaluki.formats.names import seat_names
from kaluki.games.state import GameState, GivenDeal
from kaluki.operations.context import Context
from kaluki.operations.fields import CardGroups, ListOf, Text, Whole, in_range
from kaluki.operations.operation import Service
from kaluki.operations.requests import Changes, RulesName
from kaluki.operations.services.hand_reply import HandReply, hand_reply
from kaluki.play.games import game_of
from kaluki.rulesets.limits import MOST_PLAYERS
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.structures import LONGEST_LIST

_LARGEST_PILE = 300


class _Pile(ListOf):
    def __init__(self) -> None:
        super().__init__(Text(), _LARGEST_PILE)

    def read(self, key: str, value: Any) -> Any:
        return tuple(unpinned(read_card(name)) for name in super().read(key, value))


@dataclass
class StartRequest:
    hands: Annotated[list[Cards], CardGroups(read_hands, MOST_PLAYERS)]
    dealer: Annotated[int, Whole()]
    deal: Annotated[int, Whole()] = 1
    stock: Annotated[Cards, _Pile()] = ()
    discards: Annotated[Cards, _Pile()] = ()
    spare: Annotated[Cards, _Pile()] = ()
    rules: RulesName = None
    with_: Changes = None


def started(rules: RuleSet, request: StartRequest) -> GameState:
    hands = [tuple(map(unpinned, hand)) for hand in request.hands]
    if not (hands and all(hands)):
        raise InputError("`hands` needs a hand for each player", code="bad-request")
    dealer = in_range("dealer", request.dealer, 0, len(hands) - 1)
    deal = in_range("deal", request.deal, 1, LONGEST_LIST)
    piles = request.stock, request.discards, request.spare
    given = GivenDeal(seat_names(len(hands)), tuple(hands), dealer, deal, *piles)
    return game_of(rules).engine.deal_given(rules, given)


def start(context: Context, request: StartRequest) -> HandReply:
    context.state = None
    context.state = started(context.rules_for(request.rules, request.with_), request)
    return hand_reply(context.state)


SERVICE = Service(StartRequest, (HandReply,), start)

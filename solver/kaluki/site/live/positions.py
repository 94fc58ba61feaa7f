"""Draw a position of a match: the seats, and the melds or the board between them."""

from collections.abc import Iterator, Mapping, Sequence

from kaluki.card_reading import read_card_list
from kaluki.cards import RANKS, Cards, has_joker, names, rank_of
from kaluki.games.stops.sequences import board
from kaluki.operations.services.referee import FrameJson, RefereeReply
from kaluki.play.games import PositionJson, game_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, card, prose_among, row, tag
from kaluki.text.rummy import RummyPosition
from kaluki.text.words import seen_cards
from kaluki.wording import count


def _face(winners: Sequence[Cards]) -> Html:
    if len(winners) == 1:
        return row(names(winners[0]))
    ranks = " ".join(RANKS[rank_of(each) - 1] for each in winners[0])
    return tag("span.any-suit", ranks, tag("small", "of one suit"))


def board_of(
    rules: RuleSet, coins: Mapping[str, int] | None = None, extra: Mapping[str, Html] | None = None
) -> Html:
    """Draw the board, with anything `extra` in the compartment that it is keyed by."""
    wells = []
    for name, winners, _ in board(rules):
        face = _face(winners) if winners else tag("span.well-name", name)
        stake = tag("span.coins", count(coins[name], "coin")) if coins else None
        wells.append(tag("div.well", face, stake, (extra or {}).get(name)))
    return tag("div.board", wells)


def _picks(cards: Sequence[str], is_melding: bool, drawn: str) -> Iterator[Html]:
    marked = cards.index(drawn) if drawn in cards else None
    for place, name in enumerate(cards):
        face = [card(name), tag("small", "new") if place == marked else None]
        classes = "pick.drawn" if place == marked else "pick"
        yield button(face, "pick", name, classes, aria_pressed="false", disabled=not is_melding)


def _seat(rules: RuleSet, view: PositionJson, seat: int, is_yours: bool, drawn: str = "") -> Html:
    cards = view["hands"][seat] if view["hands"] else []
    seen, name = seen_cards(cards), view["players"][seat]
    if is_yours:
        picks = _picks(seen, view["phase"] == "meld", drawn)
        name, hand = f"{name} (you)", tag("span.cards.picks", picks)
    else:
        hand = row(seen)
    unseen = len(cards) - len(seen)
    return tag(
        "div.seat.to-act" if view["to_act"] == seat else "div.seat",
        tag("p.seat-name", tag("strong", name), f" {game_of(rules).words.seat(view, seat)}"),
        hand,
        tag("span.unseen", card("?"), f" {count(unseen, 'card')}") if unseen else None,
    )


def _melds(view: RummyPosition, is_melding: bool) -> Iterator[Html]:
    for number, meld in enumerate(view["table"], 1):
        actions = []
        if is_melding:
            actions.append(button("Add here", "add", str(number), "small"))
            if has_joker(read_card_list(meld["cards"])):
                actions.append(button("Swap for joker", "swap", str(number), "small"))
        owner = tag("small", f"{number}. {view['players'][meld['owner']]}")
        yield tag("div.meld", owner, row(meld["cards"]), tag("span", actions))


def _piles(view: RummyPosition) -> Html:
    return tag(
        "p.piles",
        tag("span", card("?"), f" Stock: {view['stock']}"),
        tag("span", [card(view["discard"]), " Discards"] if view["discard"] else "No discards"),
        tag("span", f"Contract: {view['contract']}") if view["contract"] else None,
    )


def position(rules: RuleSet, view: PositionJson, you: int | None = None, drawn: str = "") -> Html:
    """Draw a position. The cards of the seat `you` can be picked, and `drawn` is marked as new."""
    if view["game"] == "stops":
        middle = [board_of(rules, view["board"])]
    else:
        is_melding = you is not None and view["phase"] == "meld"
        middle = [_piles(view), tag("div.melds", _melds(view, is_melding))]
        if money := game_of(rules).words.money_line(view):
            middle.append(tag("p.piles", money))
    seats = range(len(view["players"]))
    others = (_seat(rules, view, seat, is_yours=False) for seat in seats if seat != you)
    yours = None if you is None else _seat(rules, view, you, is_yours=True, drawn=drawn)
    return tag("div.felt", tag("div.seats", others), middle, yours)


def frames(rules: RuleSet, refereed: RefereeReply) -> list[Html]:
    """Draw each move of a record, with what came of it and the position after it."""
    return [_frame(rules, frame) for frame in refereed["frames"]]


def _frame(rules: RuleSet, frame: FrameJson) -> Html:
    view = frame["view"]
    prose = prose_among(view["players"])
    move = tag("p.move", tag("strong", prose(frame["text"])), " ", prose(view["news"]))
    return tag("div", move, position(rules, view))

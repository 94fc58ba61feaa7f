"""Draw a position of a match: the seats, and the melds or the board between them."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from kaluki.card_reading import read_card_list
from kaluki.cards import RANKS, Cards, has_joker, names, rank_of
from kaluki.games.rummy.mistakes.forced_moves import as_it_lies
from kaluki.games.rummy.moves import Add, Swap
from kaluki.games.stops.moves import Lead
from kaluki.games.stops.sequences import board
from kaluki.operations.services.referee import FrameJson, RefereeReply
from kaluki.play.games import PositionJson, game_of
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, card, prose_among, row, tag
from kaluki.text.rummy import RummyPosition
from kaluki.text.stops import StopsPosition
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
    """Draw the board. `extra` maps a compartment's name to more HTML to show in it."""
    wells = []
    for name, winners, _ in board(rules):
        face = _face(winners) if winners else tag("span.well-name", name)
        stake = tag("span.coins", count(coins[name], "coin")) if coins else None
        wells.append(tag("div.well", face, stake, (extra or {}).get(name)))
    return tag("div.board", wells)


def _picks(cards: Sequence[str], verbs: Collection[str], drawn: str) -> Iterator[Html]:
    marked = cards.index(drawn) if drawn in cards else None
    for place, name in enumerate(cards):
        face = [card(name), tag("small", "new") if place == marked else None]
        classes = "pick.drawn" if place == marked else "pick"
        if Lead.verb in verbs:  # A lead is one card and nothing else, so a tap makes it.
            yield button(face, "move", f"{Lead.verb} {name}", classes)
        else:
            yield button(face, "pick", name, classes, aria_pressed="false", disabled=not verbs)


def _seat(rules: RuleSet, view: PositionJson, seat: int, picks: Iterator[Html] | None) -> Html:
    cards = view["hands"][seat] if view["hands"] else []
    seen, name = seen_cards(cards), view["players"][seat]
    if picks:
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


def _melds(view: RummyPosition, verbs: Collection[str]) -> Iterator[Html]:
    for number, meld in enumerate(view["table"], 1):
        actions = [button("Add here", "add", str(number), "small")] if Add.verb in verbs else []
        if Swap.verb in verbs and has_joker(read_card_list(meld["cards"])):
            actions.append(button("Swap", "swap", str(number), "small"))
        owner = tag("small", f"{number}. {view['players'][meld['owner']]}")
        yield tag("div.meld", tag("span.over", owner, actions), row(meld["cards"]))


def _piles(view: RummyPosition) -> Html:
    return tag(
        "p.piles",
        tag("span.pile", card("?"), f"Stock: {view['stock']}"),
        tag("span.pile", [card(view["discard"]), "Discards"] if view["discard"] else "No discards"),
        tag("span", f"Contract: {view['contract']}") if view["contract"] else None,
    )


def _in_play(view: StopsPosition) -> Html | None:
    """Draw the last card played, or else the bet."""
    if view["played"]:
        return tag("p.piles", tag("span", "Last played: ", card(view["played"][-1])))
    bet = max(view["stakes"]) if view["phase"] == "bet" else 0
    return tag("p.piles", f"The bet is {count(bet, 'coin')}.") if bet else None


def position(
    rules: RuleSet,
    view: PositionJson,
    you: int | None = None,
    verbs: Collection[str] = (),
    drawn: str = "",
) -> Html:
    """Draw a position. Seat `you` can pick cards for `verbs`, and `drawn` is marked as new."""
    if view["game"] == "stops":
        piles, middle = None, [board_of(rules, view["board"]), _in_play(view)]
    else:
        piles, middle = _piles(view), [tag("div.melds", _melds(view, verbs))]
        if money := game_of(rules).words.money_line(view):
            middle.append(tag("p.piles", money))
    seats = range(len(view["players"]))
    others = (_seat(rules, view, seat, None) for seat in seats if seat != you)
    yours = None
    if you is not None:
        yours = _seat(rules, view, you, _picks(seen_cards(view["hands"][you]), verbs, drawn))
    return tag("div.felt", tag("div.seats", others, piles), middle, yours)


def sketch(rules: RuleSet, view: PositionJson, you: int) -> Html:
    """Draw a small table in which each thing has its name, for somebody who has never seen one."""

    def named(name: str, *cards: Html) -> Html:
        return tag("figure", cards, tag("figcaption", name))

    if view["game"] == "stops":
        return tag("div.felt.sketch", board_of(rules, view["board"]))
    melds = (read_card_list(meld["cards"]) for meld in view["table"])
    by_kind = {
        as_it_lies(rules, cards).kind: cards for cards in sorted(melds, key=len, reverse=True)
    }
    return tag(
        "div.felt.sketch",
        named("stock", card("?")),
        named("discards", card(view["discard"] or "?")),
        (named(f"a {kind}", row(names(cards))) for kind, cards in by_kind.items()),
        named("your hand", row(view["hands"][you])),
    )


def frames(rules: RuleSet, refereed: RefereeReply) -> list[Html]:
    """Draw each move of a record, with what came of it and the position after it."""
    return [_frame(rules, frame) for frame in refereed["frames"]]


def _frame(rules: RuleSet, frame: FrameJson) -> Html:
    view = frame["view"]
    prose = prose_among(view["players"])
    move = tag("p.move", tag("strong", prose(frame["text"])), " ", prose(view["news"]))
    return tag("div", move, position(rules, view))

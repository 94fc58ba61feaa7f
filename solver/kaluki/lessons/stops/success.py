"""Tell whether a learner has done what a lesson of Caliente asks."""

from collections.abc import Callable, Mapping

from kaluki.cards import NAMES, Cards, spell
from kaluki.games.codec import cards_of
from kaluki.games.stops import poker
from kaluki.games.stops.sequences import board
from kaluki.games.stops.state import State
from kaluki.lessons.coach import Answer, Marking, Quiz, Scene, Show
from kaluki.wording import count, listed


def _players_since(scene: Scene[State], now: State) -> list[int]:
    """Return the seat that played each card since the scene began."""
    return [seat for seat, _ in now.layout.played[len(scene.state.layout.played) :]]


def _has_kept_the_lead(scene: Scene[State], now: State) -> bool:
    return _players_since(scene, now) == [scene.you] and not now.hand_is_over


def _has_played_again(scene: Scene[State], now: State) -> bool:
    return _players_since(scene, now).count(scene.you) > 1


def _has_claimed(scene: Scene[State], now: State) -> bool:
    claims = now.position.claims[scene.state.layout.claims :] if now.position else ()
    return any(seat == scene.you for _, seat in claims)


def _has_stayed_in(scene: Scene[State], now: State) -> bool:
    return now.stakes[scene.you] > scene.state.stakes[scene.you]


FEATS: Mapping[str, Callable[[Scene[State], State], bool]] = {
    "stays-in": _has_stayed_in,
    "leads": lambda scene, now: bool(_players_since(scene, now)),
    "plays-again": _has_played_again,
    "plays-a-stop": _has_kept_the_lead,
    "claims": _has_claimed,
    "goes-out": lambda scene, now: now.went_out == scene.you,
}


def paying_groups(scene: Scene[State]) -> list[Cards]:
    """Return each card or combination of the board that the learner holds."""
    hand, compartments = set(scene.state.hands[scene.you]), scene.state.rules.part(board)
    return [cards for each in compartments for cards in each.winners if hand.issuperset(cards)]


def money_cards(scene: Scene[State]) -> Cards:
    """Return the learner's cards that have a compartment to themselves."""
    return tuple(cards[0] for cards in paying_groups(scene) if not cards[1:])


def _paying_cards(scene: Scene[State]) -> Cards:
    return tuple(dict.fromkeys(card for cards in paying_groups(scene) for card in cards))


def _picking(wanted_in: Callable[[Scene[State]], Cards]) -> Quiz[State]:
    """Return a quiz in which the learner must pick out the wanted cards, which pay on the board."""

    def mark(scene: Scene[State], answer: Answer) -> Marking:
        wanted, shown = wanted_in(scene), cards_of(answer)
        if others := [NAMES[card] for card in shown if card not in _paying_cards(scene)]:
            return Marking(False, f"You can win no compartment with {listed(others, 'or')}.")
        if missing := set(wanted) - set(shown):
            return Marking(False, f"Good so far, but look for {count(len(missing), 'more card')}.")
        compartments = scene.state.rules.part(board)
        won = [c for c in compartments if any(set(shown).issuperset(each) for each in c.winners)]
        coins = (f"{c.label} has {count(scene.state.bank.board[c.name], 'coin')}" for c in won)
        return Marking(True, f"On the board, {listed(coins)}.")

    def hint(scene: Scene[State]) -> str:
        return f"Look for {spell(wanted_in(scene))} on the board."

    return Quiz(lambda scene: Show(wanted_in(scene)), hint, mark)


def _best_five(scene: Scene[State]) -> poker.BestFive:
    return poker.best_five(scene.state.hands[scene.you], poker.ace_in(scene.state.rules))


def _name_the_best_five(scene: Scene[State]) -> str:
    category, cards = _best_five(scene)
    return f"Your best is this {category}: {spell(cards)}."


def _mark_the_poker(scene: Scene[State], answer: Answer) -> Marking:
    shown, best, ace = cards_of(answer), _best_five(scene), poker.ace_in(scene.state.rules)
    if len(set(shown)) != poker.HAND or not set(shown) <= set(scene.state.hands[scene.you]):
        return Marking(False, f"A poker hand is {poker.HAND} of your cards, not {len(shown)}.")
    category = poker.best_five(shown, ace).category
    if poker.strength(shown, ace) == poker.strength(best.cards, ace):
        return Marking(True, f"This {category} is your best: {spell(shown)}.")
    better = "a higher one" if category == best.category else "better"
    return Marking(False, f"These rank as “{category}”, and you have {better}.")


QUIZZES = {
    "shows-the-money-cards": _picking(money_cards),
    "shows-all-that-pay": _picking(_paying_cards),
    "shows-the-best-five": Quiz(
        lambda scene: Show(_best_five(scene).cards), _name_the_best_five, _mark_the_poker
    ),
}

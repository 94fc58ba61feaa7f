"""Test `kaluki.Game`, its moves and its views, and the typed rulings."""

import copy
import gc
import pickle
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

import kaluki
from helpers import RELATIVES, ROOT, RUMMY, STOPS, game_at, house
from kaluki import Game, IllegalMove, InputError, Move
from kaluki.cards import UNSEEN
from kaluki.games.seats import put
from kaluki.play.match import Match

EVERY = RUMMY + RELATIVES + STOPS


def steps(game, bot="plain"):
    """Yield each position of one hand."""
    player = kaluki.bot(bot, seed=1)
    yield game
    while not game.hand_over:
        game = game.play(player.choose(game.view(game.to_act)))
        yield game


def played_out(game, bot="plain"):
    return [*steps(game, bot)][-1]


@pytest.mark.parametrize("name", EVERY)
def test_any_agent_can_sit_in_any_seat_and_the_record_gives_the_game_back(name):
    game, chance = Game(name, players=3, seed=7), Random(0)
    bots = [kaluki.bot("careful"), kaluki.bot("plain", seed=2)]
    while not game.hand_over:
        view = game.view(game.to_act)
        assert view.legal_moves() == game.legal_moves()
        move = bots[view.seat].choose(view) if view.seat < 2 else chance.choice(view.legal_moves())
        assert eval(repr(move)) == move
        assert game.play(str(move)).history[-1].news == game.play(move).history[-1].news
        game = game.play(move)
    again = Game.from_record(game.record())
    assert (again, again.scores, again.history) == (game, game.scores, game.history)
    assert again.view(1) == game.view(1)
    refereed = kaluki.referee(game.record())
    assert (refereed.legal, refereed.scores) == (True, game.scores)


@pytest.mark.parametrize(
    ("name", "changes"), [("british", {"match.limit": 40}), ("caliente", {"coins.start": 20})]
)
def test_a_match_plays_to_its_end(name, changes):
    game, bot = Game(kaluki.rules(name, changes), players=3, seed=1), kaluki.bot()
    while not game.over:
        game = game.play(bot.choose(game.view(game.to_act)))
    assert game.winners
    assert (game.legal_moves(), sum(game.money)) == ([], 0)
    with pytest.raises(IllegalMove, match="over"):
        game.play("deal")
    with pytest.raises(InputError, match="no move to make"):
        bot.choose(game.view(0))


def test_a_game_never_changes():
    game = Game("classic", seed=7)
    before = game.record(), game.hands, game.view(0)
    after = game.play("draw")
    game.legal_moves().clear()
    assert (game.record(), game.hands, game.view(0)) == before
    assert after.undo() == game == copy.deepcopy(game) != after
    assert len({game, after, Game("classic", seed=7)}) == 2
    for thing, name in (
        (game, "scores"),
        (game, "other"),
        (game.view(0), "hand"),
        (Move("draw"), "verb"),
    ):
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)


def with_hidden_cards_shuffled(game, seat, chance):
    """Return a match that is the same to that seat's eyes."""
    match = game._match
    state, piles = match.state, ("stock",) if hasattr(match.state, "stock") else ("aside", "spare")
    others = [each for each in range(len(state.hands)) if each != seat]
    cards = [c for each in others for c in state.hands[each]]
    cards += [c for pile in piles for c in getattr(state, pile)]
    chance.shuffle(cards)

    def like(pile):
        return tuple(cards.pop() for _ in pile)

    hands = state.hands
    for each in others:
        hands = put(hands, each, like(hands[each]))
    changes = {pile: like(getattr(state, pile)) for pile in piles}
    if getattr(state, "turn", None) and state.in_turn != seat:
        changes["turn"] = state.turn._replace(hand=hands[state.in_turn])
    if getattr(state, "ending", None):
        changes["ending"] = state.ending._replace(result=state.ending.result._replace(left=hands))
    if getattr(state, "position", None):
        changes["position"] = state.position._replace(hands=hands)
    state = state._replace(hands=hands, seed=state.seed + 1, **changes)
    return Game._at(Match(match.game, state, match.earlier, match.moves))


@pytest.mark.parametrize("name", EVERY)
def test_a_view_is_the_same_whatever_the_hidden_cards_and_the_seed(name):
    chance = Random(0)
    for game in steps(Game(name, players=3, seed=3)):
        for seat in range(3):
            view, other = game.view(seat), with_hidden_cards_shuffled(game, seat, chance).view(seat)
            # Whether a player may lead does rest on the other hands, and all see who passes.
            if not (view.phase == "lead" and seat == view.to_act):
                assert view._sight == other._sight
            assert (view, str(view)) == (other, str(other))
            assert not any(event.move.cards for event in view.history if event.move.verb == "draw")


@pytest.mark.parametrize("name", ["british", "jamaican", "caliente", "tripoley"])
def test_nothing_hidden_can_be_reached_from_a_view(name):
    seed = 987_654_321
    for game in [*steps(Game(name, players=3, seed=seed))][::5]:
        state, found, queue = game._match.state, {}, [game.view(0)]
        for thing in queue:
            if id(thing) not in found and not isinstance(thing, type | kaluki.RuleSet):
                found[id(thing)] = thing
                queue += gc.get_referents(thing)
        piles = [getattr(state, pile, ()) for pile in ("stock", "aside", "spare")]
        secrets = [pile for pile in (*state.hands[1:], *piles) if len(pile) > 3]
        assert not any(isinstance(thing, Match | Game) for thing in found.values())
        assert not any(thing in (seed, *secrets) for thing in found.values())
        assert (UNSEEN,) * len(state.hands[1]) in found.values()


def test_the_history_shows_a_card_taken_but_not_one_drawn():
    game = Game("classic", players=["Ann", "Bo"], seed=7)
    top = game.view(1).discards[-1]
    game = game.play("take").play(f"discard {game.hands[0][0]}")
    drawn = (set(game.play("draw").hands[1]) - set(game.hands[1])).pop()
    named = Game.from_record(f"{game.record()}Bo draws {drawn}  # from the stock\n")
    moves = [(event.seat, event.move) for event in named.view(0).history]
    assert (moves[1], moves[-1]) == ((0, Move("take", top)), (1, Move("draw")))
    assert named.record().endswith("# from the stock\n")
    assert named.undo() == game


def test_an_illegal_move_carries_its_ruling():
    game = game_at("rules: classic\nplayers: A, B\nhand A: KS KH KD 3D 4D 5D 6D 9C\nA: draw 2S")
    with pytest.raises(IllegalMove, match="`meld KS KH KD` is not allowed") as caught:
        game.play("meld KS KH KD")
    ruling = pickle.loads(pickle.dumps(caught.value)).ruling
    assert (bool(ruling), ruling.depends_on) == (False, ("opening.count",))
    assert "opening-single" in ruling.broken
    assert not game.is_legal("meld KS KH KD")
    assert game.is_legal(Move("discard", "KS"))


def test_a_call_may_come_from_any_seat():
    game = Game("jamaican", players=4, seed=1).play("draw")
    game = game.play(game.legal_moves()[0])
    assert game.to_act == 2
    assert game.play("call", seat=3).play("allow").view(3).hand_sizes == (9, 9, 9, 11)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Game("classic", players=9), "2 to 5 players, not 9"),
        (lambda: Game("classic", players="AB"), "a number or a list"),
        (lambda: Game("classic", players=["A", "a"]), "same name"),
        (lambda: Game("classic", players=["A", " ", "B"]), "needs a name"),
        (lambda: Game("classic", seed=-1), "seed"),
        (lambda: Game("classic", seed="7"), "seed"),
        (lambda: Game("classic", dealer=2), "dealer"),
        (lambda: Game("classic").view(-1), "seat"),
        (lambda: Game("classic").play("fly"), "not a move"),
        (lambda: Game("classic").play(Move("lead", "KH")), "not a move of"),
        (lambda: Game("classic").play(Move("swap")), "not a move of"),
        (lambda: Game("tripoley").play(Move("swap", "KH", meld=0)), "not a move of"),
        (lambda: Game("classic").undo().undo(), "no move to undo"),
        (lambda: Game.from_record("rules: classic\nplayers: A, B"), "seed"),
        (lambda: Move("discard KH"), "verb alone"),
        (lambda: Move("discard"), "discard CARD"),
        (lambda: Move("add", "KH"), "add CARDS to MELD"),
        (lambda: Move("bet", coins=-1), "coins"),
        (lambda: kaluki.bot("carefull"), "Did you mean `careful`"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(InputError, match=words):
        make()


def test_a_game_under_a_house_file_finds_its_rules_again(tmp_path):
    path = house(tmp_path, "[deal]\ncards = 7")
    game = played_out(Game(kaluki.rules(path, use=["one-joker"]), seed=2))
    assert Game.from_record(game.record()).scores == game.scores
    pickled = pickle.dumps(game)
    (tmp_path / "house.toml").unlink()
    assert pickle.loads(pickled) == game


def test_a_long_match_is_no_deep_structure():
    game = Game("classic", seed=1)
    for _ in range(3000):
        game = game.play("take")
        game = game.play(game.legal_moves()[0])
    assert pickle.loads(pickle.dumps(game)).hands == game.hands


def test_the_typed_rulings_give_what_the_protocol_does():
    assert kaluki.layoff(["4H", "5H", "6H", "JK"], ("7H",), "classic").broken
    assert kaluki.swap("9C 9D JK", "9H", kaluki.rules("british")).result == ("9C", "9D", "9H")
    position = {"opened": True, "table": ["4C 5C 6C"], "own": [0]}
    best = kaluki.best("7C 9H 9D 9S 2D", "classic", **position)
    assert (best.laid, best.left) == (4, ("2D",))
    turn = kaluki.turn("7C 9H 9D 9S 2D", [*best.moves, "discard 2D"], "classic", **position)
    assert (turn.legal, turn.out, turn.table[0]) == (True, True, ("4C", "5C", "6C", "7C"))
    assert kaluki.poker(["KH KD 2C 5S 9H", "AH AD 3C 6S 8D"], "caliente").winners == (1,)
    assert kaluki.stops("KD KH / 3H 4D / 5S 9S", "KD", "caliente").leader == 2
    sheet = "rules: classic\nplayers: Ann, Bo\nhand: Ann out; Bo 30\nhand: Bo out; Ann 7"
    assert kaluki.score(sheet).rows == ((0, 30), (7, 30))
    assert kaluki.referee("players: A, B\nturn: A\nB: draw", "classic").faults[0].line == 3
    assert "deal" in str(kaluki.mistake("misdeal", "caliente"))


def test_a_program_that_uses_it_is_type_checked(tmp_path):
    program = tmp_path / "program.py"
    program.write_text(
        "import kaluki\n"
        "game = kaluki.Game('classic', players=3, seed=7)\n"
        "game = game.play(kaluki.bot('careful').choose(game.view(game.to_act)))\n"
        "wrong: str = game.scores[0] + kaluki.best('KH', 'classic').laid\n"
        "kaluki.Gaem\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", program]
    shown = subprocess.run(command, capture_output=True, text=True, cwd=ROOT).stdout
    assert [line.split(":")[1] for line in shown.splitlines()] == ["4", "5"], shown


def test_naming_a_card_does_not_show_what_the_stock_holds():
    game = kaluki.Game("classic", 2, 7)
    (top,) = Counter(game.play("draw").hands[0]) - Counter(game.hands[0])
    for card in (top, "KS"):
        with pytest.raises(kaluki.InputError, match="before drawing it"):
            game.play(f"draw {card}")


def test_the_first_deal_cannot_be_undone():
    with pytest.raises(kaluki.InputError, match="no move to undo"):
        kaluki.Game("classic", 2, 7).undo()


@pytest.mark.parametrize("name", kaluki.rule_sets())
def test_a_view_can_go_to_another_process(name):
    game, bot = kaluki.Game(name, seed=3), kaluki.bot("plain")
    for _ in range(12):
        view = game.view(game.to_act)
        sent = pickle.loads(pickle.dumps(view))
        assert (str(sent), sent.legal_moves()) == (str(view), view.legal_moves())
        game = game.play(bot.choose(sent))


def test_a_views_table_suits_the_ruling_functions():
    game, bot = kaluki.Game("british", 2, 7), kaluki.bot("plain")
    while not game.view(0).table:
        game = game.play(bot.choose(game.view(game.to_act)))
    table = game.view(0).table
    plain = [meld.cards for meld in table]
    assert kaluki.best("8H 2C", "british", opened=True, table=table) == kaluki.best(
        "8H 2C", "british", opened=True, table=plain
    )
    assert kaluki.layoff(table[0], "2C", "british") == kaluki.layoff(plain[0], "2C", "british")


def test_the_play_operation_deals_before_a_first_move():
    request = {"op": "play", "rules": "classic", "seed": 7}
    dealt = kaluki.ask(request)
    in_two_steps = kaluki.ask({"op": "play", "record": dealt["record"], "move": "draw"})
    assert kaluki.ask({**request, "move": "draw"})["record"] == in_two_steps["record"]


def test_the_player_in_turn_cannot_pass():
    with pytest.raises(kaluki.IllegalMove, match="does not fit here"):
        kaluki.Game("jamaican", 3, 7).play("pass", seat=0)


def test_a_word_that_only_a_record_has_is_no_move():
    with pytest.raises(InputError, match="`fine 5` is not a move"):
        Game("classic").play("fine 5")

"""Every kind of move is tried here, so a new kind is covered as soon as it is declared."""

import pickle
from enum import Enum

import pytest

import kaluki
import selfplay
from helpers import house
from kaluki.card_reading import read_card_list, read_cards
from kaluki.errors import InputError
from kaluki.games.codec import MoveParts, form_of, move_json, move_text, parts_of
from kaluki.operations.move_parts import move_from
from kaluki.play.games import GAMES
from kaluki.play.match import seated_by_lot
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import load, main_names

KINDS = [
    pytest.param(name, kind, id=f"{name}-{verb}")
    for name, game in GAMES.items()
    for verb, kind in game.engine.codec.kinds.items()
]


def with_every_part(kind):
    form = form_of(kind)
    cards = read_cards("5H 6H 7H" if "cards" in form.takes else "5H")
    return form.without_spare_parts(MoveParts(kind.verb, cards, 2, 1, 3, "kitty"))


@pytest.mark.parametrize(("name", "kind"), KINDS)
def test_a_move_reads_back_from_its_parts_its_text_and_its_json(name, kind):
    game, rules, parts = GAMES[name], load(main_names(name)[0]), with_every_part(kind)
    move = game.engine.codec.move(parts)
    assert (type(move), parts_of(move)) == (kind, parts)
    assert seated_by_lot(rules, rules.name, "ABC", 0).read(move_text(move)) == move
    assert all(game.words.told(move))
    if not parts.compartment:
        data = move_json(move)
        numbers = (data.get(key) for key in ("meld", "below", "coins"))
        sent = MoveParts(data["move"], read_card_list(data.get("cards", [])), *numbers)
        assert move_from(game.engine.codec, sent) == move


@pytest.mark.parametrize(("name", "kind"), KINDS)
def test_a_part_too_many_or_too_few_is_refused_with_the_form(name, kind):
    parts, form = with_every_part(kind), form_of(kind)
    wrong = [parts._replace(meld=0, coins=1)]
    wrong += [MoveParts(kind.verb)] if form.needs else []
    wrong += [] if "cards" in form.takes else [parts._replace(cards=read_cards("5H 6H"))]
    for each in wrong:
        with pytest.raises(InputError) as refused:
            GAMES[name].engine.codec.move(each)
        assert form.usage in refused.value.message


@pytest.mark.parametrize(("name", "kind"), KINDS)
def test_every_move_has_a_phase(name, kind):
    state_type = type(seated_by_lot(load(main_names(name)[0]), "", "ABC", 0).state)
    assert kind.phases
    assert set(kind.phases) <= set(state_type.__annotations__["phase"].__args__)


def test_a_verb_of_both_games_is_made_as_the_move_of_the_game_in_hand():
    game = kaluki.Game("caliente", players=3, seed=1).play("bet 1")
    assert game.play(kaluki.Move("call")) == game.play("call")
    assert kaluki.Move("call") in game.legal_moves()


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | frozenset):
        for each in value:
            yield from texts_in(each)
    elif not isinstance(value, Enum):
        for name in getattr(value, "__slots__", ()):
            yield from texts_in(getattr(value, name))


@pytest.mark.parametrize("name", GAMES)
def test_events_are_plain_data_with_no_sentences(name):
    end = selfplay.play(load(main_names(name)[0]), 3, seed=1, hands=1)
    events = [event for step in end.going_back() for event in step.state.events]
    assert events == pickle.loads(pickle.dumps(events)) != []
    assert not [text for event in events for text in texts_in(event) if text.endswith(".")]


def test_the_protocol_passes_over_a_field_that_the_verb_does_not_take():
    oracle = Oracle()
    deal = {"hands": ["KS KH", "2C 3C"], "dealer": 1, "stock": ["2D"], "discards": ["4S"]}
    oracle.ask({"op": "start", "rules": "classic", **deal})
    spare = {"meld": -1, "below": -1, "coins": -1}
    assert oracle.ask({"op": "move", "seat": 0, "move": "draw", **spare})["legal"]


def test_a_house_clause_that_stops_play_can_say_whether_the_card_is_held(tmp_path):
    clause = """[clause.queens-stop]
scope = "follow"
says = "A queen never follows."
requires = "not held or rank != 'Q'"
refusal = "{card} stops play (held: {held})."
"""
    rules = str(house(tmp_path, clause, "caliente"))
    record = "players: A, B\nhand A: JS 2C\nhand B: QS 3D\nleader: A\nA: lead JS"
    reply = kaluki.ask({"op": "referee", "rules": rules, "record": record})
    assert "(held: True)" in reply["position"]["news"]

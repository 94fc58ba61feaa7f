"""Plant mistakes in seeded play, and check that no remedy loses or makes a card or a coin.

python tests/support/planted.py RULES RECORDS
"""

import sys
from collections import Counter
from random import Random

from kaluki.cards import DECK, JOKER, NAMES, pack, spell, unpinned
from kaluki.errors import InputError
from kaluki.formats.header import Overrides, read_document
from kaluki.formats.records.actions import actions_in
from kaluki.games.rummy.pack import whole_pack
from kaluki.games.rummy.search.new_melds import NewMelds
from kaluki.play.games import game_of
from kaluki.play.match import record_line, seated_by_lot
from kaluki.play.replay import replay_actions
from kaluki.rulesets.library import load
from kaluki.rulesets.mistakes import moments

REMARKS = ["taken back", "let stand", "put right", "put right", "put right", "fined 3"]


def check_nothing_is_lost(state):
    cards = sorted(map(unpinned, state.all_cards))
    if state.rules.game.name == "stops":
        assert cards in (list(DECK), [])
        assert sum(state.bank.balances) == state.rules["coins.start"] * len(state.players)
        assert min(state.bank.balances) >= 0
    else:
        assert cards in (sorted(whole_pack(state.rules)), [])
        assert sum(state.standings.money) + state.standings.pool == 0
        assert state.discards or not state.callers
        assert not state.turn or state.turn.table == state.table
        assert not state.turn or state.turn.hand == state.hands[state.in_turn]


def with_other_remedies(rules, chance):
    changes = {}
    for mistake in rules.game.mistakes.values():
        changes[mistake.key("until")] = chance.choice(list(moments()))
        changes[mistake.key("fine")] = chance.choice([0, 2])
        for part in ("remedy", "late"):
            changes[mistake.key(part)] = chance.choice(list(mistake.remedies))
    return rules.changed(changes)


def wrong_move(state, chance):
    seat = state.to_act if chance.random() < 0.75 else chance.randrange(len(state.players))
    hand = list(state.hands[seat]) or [DECK[0]]
    card = NAMES[chance.choice(hand)]
    if state.rules.game.name == "stops":
        moves = [f"lead {card}"] * 3 + ["pass", f"wins {chance.choice(list(state.bank.board))}"]
    else:
        near = sorted(hand)[chance.randrange(len(hand)) :][:3]
        meld = chance.randint(1, max(1, len(state.table)))
        moves = ["draw", "take", "call", f"discard {card}", f"meld {spell(near)}"]
        moves += [f"add {card} to {meld}", f"swap {card} in {meld}"]
        held = state.rules.part(NewMelds).pieces(pack(hand), hand.count(JOKER))
        moves += [f"meld {spell(piece.ways[0].moves[0].cards)}" for piece in held[:3]]
        moves = ["counts 7"] if state.ending else moves
    return f"{state.players[seat]}: {chance.choice(moves)}"


def play(rules, seed, lines=60):
    """Return a record with mistakes planted in it, and its faults."""
    chance = Random(seed)
    rules = with_other_remedies(rules, chance) if seed % 2 else rules
    players = [f"P{seat}" for seat in range(chance.randint(rules["players.min"], 4))]
    record, engine = seated_by_lot(rules, rules.name, players, seed).record, game_of(rules).engine

    def replayed(text):
        header, body = read_document(text, "record", lambda _: rules, Overrides())
        result = replay_actions(header, actions_in(header, body), go_on=True, most_frames=len(body))
        for frame in result.frames:
            check_nothing_is_lost(frame.state)
        return result

    result = replayed(record)
    for _ in range(lines):
        state, roll = result.state, chance.random()
        culprits = [fault.seen.seat or 0 for fault in result.unsettled[-2:]]
        if culprits and roll < 0.3:
            line = f"{state.players[chance.choice(culprits)]}: {chance.choice(REMARKS)}"
        elif state.hands and roll > 0.75:
            line = wrong_move(state, chance)
        elif engine.legal_moves(state):
            line = record_line(state, state.to_act, engine.plain_move(state, chance))
        else:
            continue
        try:
            result = replayed(f"{record}{line}\n")
        except InputError:
            continue  # The line may be a remark on a mistake of an earlier hand.
        record += f"{line}\n"
    return record, result.faults


if __name__ == "__main__":
    tally = Counter()
    for seed in range(int(sys.argv[2])):
        _, faults = play(load(sys.argv[1]), seed, lines=120)
        tally.update(f"{fault.seen.mistake} {fault.done}" for fault in faults)
    print(f"{sys.argv[1]}: {tally.total():,} mistakes, nothing lost", dict(sorted(tally.items())))

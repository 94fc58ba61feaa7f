import json
import sys

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def is_meld(cards):  # your own game's code goes here
    real = [card for card in cards if card != "JK"]
    ranks, suits = {RANKS.index(card[:-1]) for card in real}, {card[-1] for card in real}
    if len(cards) < 3 or not real or len(cards) - len(real) > 2:
        return False
    is_set = len(ranks) == 1 and len(suits) == len(real) and len(cards) <= 4
    is_run = len(suits) == 1 and len(ranks) == len(real) and max(ranks) - min(ranks) < len(cards)
    return is_set or (is_run and len(cards) <= len(RANKS))


for line in sys.stdin:
    request = json.loads(line)
    if request["op"] == "hello":
        reply = {"protocol": 1, "ops": ["meld"], "order": "any", "jokers": "inferred"}
    else:
        reply = {"id": request["id"], "legal": is_meld(request["cards"])}
    print(json.dumps(reply), flush=True)

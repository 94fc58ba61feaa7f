"""Run a correct adapter with one fault put in: python faulty_adapter.py FAULT [RULES]"""

import json
import os
import subprocess
import sys
import time

from kaluki.card_reading import read_cards
from kaluki.cards import rank_of
from kaluki.protocol.oracle import Oracle

FAULT, ORACLE = sys.argv[1], Oracle()
RULES = json.loads(sys.argv[2]) if len(sys.argv) > 2 else {}
OPS = {
    "suit-blind": ["swap"],
    "five-card": ["swap"],
    "one-copy": ["best"],
    "bad-play": ["best"],
    "endless": ["stops"],
    "more-than": ["opening"],
}
OPS |= {"joker-13": ["meld", "opening"], "none": os.environ.get("OPS", "meld opening").split()}


def truth(request, **changed):
    return ORACLE.answer({**request, **RULES, **changed, "explain": False})


def answer(request):
    if request["op"] in ("start", "move"):
        return truth(request)
    reply, cards = truth(request), request.get("cards", [])
    real = [card for card in cards if card != "JK"]
    heights = sorted((rank_of(card) - 2) % 13 for card in read_cards(" ".join(real)))
    suits, spread = {card[-1] for card in real}, heights[-1] - heights[0] + 1 if real else 0
    if FAULT == "doubled" and len(suits) == 1 and spread == len(real) == len(cards) >= 3:
        return {"legal": True}
    if (
        FAULT == "set-of-five"
        and spread == 1
        and len(suits) == len(real)
        and len(cards) in (5, 6)
        and len(cards) - len(real) <= 2
    ):
        return {"legal": True}
    if (
        FAULT == "fourteen"
        and len(cards) == 14
        and truth(request, rules="bicycle")["legal"]
        and len(real) >= 12
    ):
        return {"legal": True}
    if (
        FAULT == "last-suit"
        and len(cards) > 3
        and len(real) == len(cards) == spread == len(set(heights))
    ):
        rest = sorted(real, key=lambda card: (rank_of(read_cards(card)[0]) - 2) % 13)[:-1]
        return {"legal": truth(request, cards=rest)["legal"]}
    if FAULT == "joker-13" and reply["legal"]:
        if "melds" in request:
            values = [
                answer({"op": "meld", "rules": request["rules"], "cards": m})["value"]
                for m in request["melds"]
            ]
            return {"legal": True, "points": max(values)}
        return {
            "legal": True,
            "value": reply["value"] + 3 * reply["readings"][0]["cards"].count("JK=K"),
        }
    if FAULT == "suit-blind" and not reply["legal"] and len(cards) == 1:
        return {
            "legal": any(
                truth(request, cards=[cards[0][:-1] + suit])["legal"]
                for suit in "CDHS"
                if "swap-card" in reply["broken"]
            )
        }
    if (
        FAULT == "five-card"
        and reply["legal"]
        and len(request["meld"]) == 4
        and "JK=" not in "".join(reply["reading"][:3])
        and reply["reading"][3][-1] not in "CDHS"
    ):
        return {"legal": True, "result": request["meld"] + cards}
    if FAULT == "one-copy":
        return (
            truth(request, hand=[*dict.fromkeys(request["hand"])]) | {"left": None}
            if len(set(request["hand"])) == len(request["hand"])
            else {
                "laid": min(
                    reply["laid"], truth(request, hand=[*dict.fromkeys(request["hand"])])["laid"]
                )
            }
        )
    if FAULT == "bad-play":
        melds = [move for move in reply["moves"] if move["move"] == "meld"]
        pairs = [move["cards"][:2] for move in melds if "JK" not in "".join(move["cards"])]
        short = [{"move": "meld", "cards": [a, b]} for a, b in pairs if a[0] != b[0]]
        return {"moves": short or reply["moves"]}
    if (
        FAULT == "span-only"
        and len(suits) == 1
        and 3 <= len(cards) <= 13
        and len(cards) - len(real) <= 2
    ):
        return {"legal": spread <= len(cards)}
    if FAULT == "more-than":
        return {"legal": reply["legal"] and reply["points"] > 40}
    while FAULT == "endless" and truth(request, **{"with": {"lead.nobody": "nothing"}}) != reply:
        time.sleep(1)
    return {"unsupported": True} if FAULT == "shy" else misbehave(reply, cards)


def misbehave(reply, cards):
    if len(cards) == 15 or (
        FAULT == "crash" and len(cards) == 14 and "JK" not in cards and "7C" in cards
    ):
        print("the last words", file=sys.stderr, flush=True)
        if FAULT == "crash":
            sys.exit(7)
        if FAULT == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
            with open("pids", "a") as pids:
                print(os.getpid(), child.pid, file=pids)
            time.sleep(100)
        while FAULT == "flood":
            print("x" * 100)
        if FAULT == "stray":
            print("debug: got here")
        if FAULT == "log":
            print(json.dumps({"level": "info", "value": 3}))
        odd = {"id": {"id": "x", "legal": False}, "type": {"legal": "false"}}
        return {**odd, "nan": {"legal": False, "value": float("nan")}}.get(FAULT, reply)
    return reply


for line in sys.stdin:
    request = json.loads(line)
    hello = {
        "protocol": 1,
        "ops": OPS.get(FAULT, ["meld"]),
        **json.loads(os.environ.get("STYLE", "{}")),
    }
    print(json.dumps(hello if request["op"] == "hello" else answer(request)), flush=True)

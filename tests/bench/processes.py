import compileall
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import kaluki
from kaluki.cards import DECK, names, unpinned
from kaluki.crosscheck.cases.rummy import Dealer
from kaluki.rulesets.library import shipped_names

sys.path.append(str(Path(__file__).parent.parent / "support"))
from hard_hands import hard_request

HARD_HANDS = 100  # Each rule set gets this many.
KALUKI = Path(sys.executable).with_name("kaluki")
ECHO = "import json, sys\nfor line in sys.stdin: print(json.dumps(json.loads(line)))"
# This starts a command from a small process, since a child's peak memory begins as its parent's.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL); "
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def seconds(command, source=os.devnull):
    buffered = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
    with open(source) as lines:
        started = perf_counter()
        subprocess.run(command, stdin=lines, stdout=subprocess.DEVNULL, check=True, env=buffered)
        return perf_counter() - started


def in_turns(ours, peer, rounds, source=os.devnull):
    return map(
        median,
        zip(*((seconds(ours, source), seconds(peer, source)) for _ in range(rounds)), strict=True),
    )


def cold_start():
    compileall.compile_dir(Path(kaluki.__file__).parent, quiet=1)  # An install does this too.
    ours, peer = in_turns(
        [KALUKI, "meld", "5H", "6H", "JK"], [sys.executable, "-c", "import z3"], 25
    )
    yield (
        ours <= 2 * peer,
        f"cold `kaluki meld`, side by side: {ours * 1000:.0f} ms, "
        f"{ours / peer:.2f} x `import z3` (at most 2)",
    )


def pipe():
    """Pipe three near-legal melds to each random one, under three rule sets, unexplained."""
    chance, lines = Random(0), []
    dealers = [Dealer(kaluki.rules(name), chance) for name in kaluki.rule_sets()[:3]]
    for id in range(100_000):
        dealer = chance.choice(dealers)
        cards = (
            [*map(unpinned, dealer.near())] if id % 4 else chance.sample(DECK, chance.randint(3, 5))
        )
        chance.shuffle(cards)
        lines.append(
            json.dumps(
                {
                    "id": id,
                    "op": "meld",
                    "rules": dealer.rules.name,
                    "cards": names(cards),
                    "explain": False,
                }
            )
            + "\n"
        )
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(lines)
        file.flush()
        ours, peer = in_turns([KALUKI, "oracle"], [sys.executable, "-c", ECHO], 3, file.name)
    yield (
        ours <= 5 * peer,
        f"100,000 meld requests: {ours:.1f} s, {ours / peer:.1f} x a bare echo loop (at most 5)",
    )
    command = [sys.executable, "-c", PEAK, KALUKI, "oracle"]
    short, long = (
        int(subprocess.check_output(command, input="".join(lines[:n]), text=True))
        for n in (10_000, None)
    )
    yield (
        long <= 1.1 * short,
        f"peak memory for 100,000 requests: {long / short:.2f} x that for 10,000",
    )


def hand_command(request, rules):
    melds = {is_own: [] for is_own in (False, True)}
    for index, meld in enumerate(request["table"]):
        melds[index in request["own"]].append(" ".join(meld))
    command = [KALUKI, "hand", *request["hand"], "--rules", rules, "--deal", str(request["deal"])]
    command += ["--table", "/".join(melds[False]), "--own", "/".join(melds[True])]
    if request["opened"]:
        command.append("--opened")
    return [*command, "--took", request["took"]] if request["took"] else command


def timed_hand(command):
    started = perf_counter()
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode != 2, result.stderr
    return perf_counter() - started, result.returncode == 3 or "Undecided" in result.stdout


def hard_hands():
    """Time hard hands with their open questions from a cold start, in turn with a plain ruling.

    There are 100 for each rummy rule set, with long suits, many jokers and crowded tables.
    """
    compileall.compile_dir(Path(kaluki.__file__).parent, quiet=1)
    plain, hands = [], []
    for name in shipped_names("rummy"):
        for number in range(HARD_HANDS):
            request = hard_request(kaluki.rules(name), Random(f"{name}{number}"))
            hands.append((*timed_hand(hand_command(request, name)), f"{name} {number}"))
            if number % 5 == 0:
                plain.append(seconds([KALUKI, "meld", "5H", "6H", "JK"]))
    undecided = sum(is_undecided for _, is_undecided, _ in hands)
    yield not undecided, f"{len(hands)} hard hands: {undecided} undecided"
    ratios = sorted((time / median(plain), name) for time, _, name in hands)
    over = sum(ratio > 10 for ratio, _ in ratios)
    yield (
        not over,
        f"their times, to a plain cold ruling's: median {ratios[len(ratios) // 2][0]:.1f} x, "
        f"worst {ratios[-1][0]:.1f} x ({ratios[-1][1]}), {over} over the target (at most 10)",
    )

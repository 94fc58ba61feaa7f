from engines import timed

import kaluki

TOP = "rules: classic\nwith: match.limit=5000\nplayers: Ann, Bo, Cy\n"
LINES = [
    "- Ann calls up Bo 8 points Cy 2-3-4",
    "Bo is fined 5",
    "2) Bo 0; Ann 3+4; Cy 2, 3 of clubs",
]
ROWS = ["\t0\t8\t9", "\t15\t0\t9", "fine\t1"]
HAND = [
    "deal\nturn: Ann\nAnn draws, lays 5H-6H-7D and throws the 2 of clubs",
    "Bo picks up 2C\nBo drew from the stock\nBo: discard 9S\nAnn: taken back\nredeal",
]


def _sheet(hands):
    return {"op": "sheet", "sheet": TOP + "\n".join(LINES * (hands // 2))}


def _grid(hands):
    return {"op": "sheet", "sheet": TOP + "\n".join(["Hand\tAnn\tBo\tCy", *ROWS * (hands // 2)])}


def _record(hands):
    record = TOP + "\n".join(HAND * hands)
    return {"op": "referee", "record": record, "go_on": True, "explain": False}


def long_evenings():
    """Time the reading of 500 hands beside 50, which make a long evening."""
    for name, request in (("sheet", _sheet), ("grid", _grid), ("record with mistakes", _record)):
        one, ten = (min(timed(kaluki.ask, request(n))[0] for _ in range(3)) for n in (50, 500))
        yield ten <= 13 * one, f"a {name} of 500 hands: {ten:.2f} s, {ten / one:.1f} x one of 50"

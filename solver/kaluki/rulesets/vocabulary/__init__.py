"""The facts that formulas may speak of, for each game and scope."""

from kaluki.rulesets.vocabulary import rummy, stops

FACTS = {"rummy": rummy.SCOPES, "stops": stops.SCOPES}

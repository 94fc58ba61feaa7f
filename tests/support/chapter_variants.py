"""These are the rule sets under which the prose of the chapters is tested."""

from helpers import clause_text, every_reading, extended
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.library import load
from kaluki.text.teaching import Teaching

# Each of these rule files makes a usual sentence false.
REPLACEMENTS = {
    "classic": [
        clause_text("kind != 'run' or size >= 4", id="run-size"),
        clause_text("true", id="set-suits"),
        clause_text("true", id="run-ace-low"),
        clause_text("total >= 20", "opening", id="opening-single"),
        clause_text("true", "turn", id="turn-add-opened"),
        clause_text("true", "turn", id="out-discard"),
        clause_text("not own", "layoff", id="layoff-own"),
        '[fact.card.value]\nequals = "5"',
        '[fact.card.penalty]\nequals = "1"',
        '[fact.score.points]\nequals = "10"',
        '[formula.is-out]\nequals = "score > 30"',
        '[formula.loser-pays]\nequals = "7"',
    ],
    "caliente": [
        clause_text("true", "lead", id="lead-colour"),
        clause_text("true", "claim", id="claim-one-player"),
        '[formula.owed-for-cards]\nequals = "5"',
        '[formula.ante-due]\nequals = "0"',
    ],
}


def variants(name):
    """Yield each reading and, for each game's first rule set, each other choice and house rule."""
    yield from every_reading(name)
    if name not in REPLACEMENTS:
        return
    rules = load(name)
    for key, setting in rules.game.settings.items():
        if not key.startswith(("mistake.", "opening.count")) and not setting.structure:
            yield from (
                rules.changed({key: v}) for v in setting.neighbours(rules.choices[key].value)
            )
    if "opening.points" in rules.choices:
        yield rules.changed({"opening.points": 0})
    for rule in catalogue(rules.game).values():
        yield rules.changed({**rule.needs, **rule.changes()})
    yield from (extended(rules, text) for text in REPLACEMENTS[name])


def passages_of(rules):
    return [told for each in rules.part(Teaching).paragraphs.values() for told in each]

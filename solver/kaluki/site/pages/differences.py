"""Tell somebody who knows another game of the book just what is different in this one."""

from kaluki.proofs.atlas.rows import AtlasRow, mark
from kaluki.rulesets.mistakes import SECTION as MISTAKES
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.markup import Html, bullets, coded, fold, join, prose, tag
from kaluki.site.pages import atlas
from kaluki.site.pages.page import Page


def different(page: Page, rules: RuleSet) -> Html:
    others = (each for each in page.contents.of_game(rules.game) if each is not rules)
    return join(_beside(page, rules, known) for known in others)


def _beside(page: Page, rules: RuleSet, known: RuleSet) -> Html:
    """Say each rule that differs, with a point of the atlas that shows it."""
    rows = [row for row in atlas.rows_of(page.contents, rules.game) if _parts(row, rules, known)]
    of_a_house_file = [row for row in rows if _is_a_house_files(row, rules, known)]
    # A point with few causes shows its rule most plainly.
    unshown = sorted((r for r in rows if r not in of_a_house_file), key=lambda r: len(r.about))
    lines = [_point(row, rules, known) for row in of_a_house_file]
    for key in (key for key in rules.choices if _differs(key, rules, known)):
        line = [prose(rules.sentence(key))]
        if rules.choices[key].is_in_doubt:
            line.append(join(" ", tag("span.badge", "open question")))
        for row in [row for row in unshown if key in _settings_behind(row, rules, known)][:1]:
            unshown.remove(row)
            line.append(tag("small", _point(row, rules, known)))
        lines.append(join(line))
    href = f"{page.root}more/atlas.html#games={rules.name},{known.name}"
    return fold(
        "edge",
        f"If you know {known.title}",
        bullets(lines, "different") if lines else tag("p", "The atlas shows no difference."),
        tag("p", tag("a", "See the cards for each point, in the atlas", href=href)),
    )


def _differs(key: str, rules: RuleSet, known: RuleSet) -> bool:
    """Tell whether a setting's sentence would be news to a player of the known game."""
    if key.startswith(f"{MISTAKES}.") or not rules.matters(key):
        return False
    if known.matters(key):
        return known.sentence(key) != rules.sentence(key)
    return not (rules.is_idle(key) and rules.choices[key].is_unset)


def _parts(row: AtlasRow, rules: RuleSet, known: RuleSet) -> bool:
    """Tell whether both rule sets can meet a point's case, and answer it differently."""
    here, there = mark(row, rules.name), mark(row, known.name)
    are_comparable = here.isdigit() == there.isdigit() == row.is_about_values
    return bool(here and there) and are_comparable and here != there


def _is_a_house_files(row: AtlasRow, *rule_sets: RuleSet) -> bool:
    """Tell whether a point is caused by a house file's own clause or formula, not by a setting."""
    facts = (fact.label for r in rule_sets for fact in r.definitions.house_facts.values())
    return not {*facts, *(id for r in rule_sets for id in r.house_clauses)}.isdisjoint(row.about)


def _settings_behind(row: AtlasRow, *rule_sets: RuleSet) -> set[str]:
    """Return the settings that a point is about, and those that its clauses rest on."""
    found = set(row.about)
    for rules in rule_sets:
        for clause in filter(None, map(rules.clauses.get, row.about)):
            found.update(clause.basis)
    return found


def _point(row: AtlasRow, rules: RuleSet, known: RuleSet) -> Html:
    here, there = mark(row, rules.name), mark(row, known.name)
    if row.is_about_values:
        return join(coded(row.title), ": ", tag("strong", here), f" here, not {there}.")
    verdict = "allowed here" if row.cells[rules.name]["allowed"] else "not allowed here"
    return join(coded(row.title), ": ", tag(f"strong.{here}", verdict), ".")

"""Offer to go on by other rules, and say what each way of doing so does to the totals."""

from kaluki.errors import InputError
from kaluki.formats.sheets.entries import NewRules
from kaluki.formats.sheets.writing import line_of
from kaluki.operations.scores import Totals
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, tag
from kaluki.site.live.own_rules import carried
from kaluki.site.live.problems import in_plain_words, without_its_line
from kaluki.site.live.rule_changes import changes_between
from kaluki.site.live.scoring import editing
from kaluki.site.live.scoring.working_sheet import WorkingSheet, read_working
from kaluki.wording import listed

FROM_HERE, FROM_THE_START = "from-here", "from-the-start"


def is_a_later_version(mine: RuleSet, in_use: RuleSet) -> bool:
    """Tell whether the reader's own rules could have taken the place of those of a sheet."""
    is_built_on_them = mine.parent is not None and mine.parent.name == in_use.name
    is_other = mine.game is in_use.game and mine.name != in_use.name
    return is_other and (bool(carried(in_use)) or is_built_on_them)


def switched(oracle: Oracle, working: WorkingSheet, rules: RuleSet, when: str) -> WorkingSheet:
    if when == FROM_THE_START:
        return read_working(oracle, "\n".join(editing.under_other_rules(working, rules.name)))
    lines, line = working.lines.copy(), working.new_entry_line
    lines.insert(line - 1, line_of((), NewRules(rules.name, rules)))
    after = read_working(oracle, "\n".join(lines))
    if after.stuck == line:
        raise InputError(after.why)
    return after


def offer(oracle: Oracle, working: WorkingSheet, rules: RuleSet, heading: str) -> Html:
    def way(when: str, label: str) -> Html:
        try:
            after = switched(oracle, working, rules, when)
        except InputError as error:
            return tag(
                "p.rule", f"{label}: not possible. {in_plain_words(without_its_line(error))}"
            )
        go = button(label, "switch", when, data_rules=rules.name)
        return tag("p.way", go, tag("span", _effect(working, after)))

    if working.entry_lines:
        ways = [way(FROM_HERE, "Go on by the new rules"), way(FROM_THE_START, "Score it all again")]
    else:
        ways = [way(FROM_THE_START, "Go on by the new rules")]
    return tag(
        "div.doubt.new-rules",
        tag("p", tag("strong", heading)),
        changes_between(working.sheet.latest_header.rules, rules),
        ways,
        tag("p", button("Keep the old rules", "keepRules", look="quiet")),
    )


def _effect(before: WorkingSheet, after: WorkingSheet) -> str:
    if after.stuck and not before.stuck:
        return f"An entry would no longer fit, and would need correcting. {after.why}"
    was, now = before.sheet.totals, after.sheet.totals
    changes = [words for seat in range(len(was.players)) for words in _changes(was, now, seat)]
    if now.winners and not was.winners:
        changes.append("the match would be over")
    return f"Then {listed(changes)}." if changes else "The totals stay as they are."


def _changes(was: Totals, now: Totals, seat: int) -> list[str]:
    name, changes = was.players[seat], []
    if was.figures[seat] != now.figures[seat]:
        changes.append(f"{name} has {now.figures[seat]}, not {was.figures[seat]}")
    if (seat in was.out) != (seat in now.out):
        changes.append(f"{name} is {'out' if seat in now.out else 'back in'}")
    if was.money and was.money[seat] != now.money[seat]:
        changes.append(f"{name}'s money is {now.money[seat]:+}, not {was.money[seat]:+}")
    return changes

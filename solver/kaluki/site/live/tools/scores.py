"""Answer the score keeper's page. It sends its sheet and an edit, and gets the new sheet."""

import base64
import json
import re
from collections.abc import Callable
from typing import TypedDict

from kaluki.errors import InputError, Question
from kaluki.files import text_of
from kaluki.formats import header
from kaluki.formats.lines import LARGEST_FILE
from kaluki.formats.names import check_names
from kaluki.formats.sheets import exports
from kaluki.operations.fields import Json
from kaluki.operations.sheet_as_csv import as_csv
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import own_rules
from kaluki.site.live.changes import read_switched_reading
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, join, tag
from kaluki.site.live.problems import Refused, in_plain_words, problem, without_its_line
from kaluki.site.live.rule_changes import marked_title
from kaluki.site.live.rulings import Renderer
from kaluki.site.live.scoring import accounts, editing, forms, new_rules
from kaluki.site.live.scoring.entering import LINES
from kaluki.site.live.scoring.history import history
from kaluki.site.live.scoring.importing import imported, with_its_revision
from kaluki.site.live.scoring.working_sheet import (
    NOT_COUNTED,
    STANDS,
    WorkingSheet,
    before_line,
    read_working,
)

_STEPS = {"earlier": -1, "later": 1}
# Each of these edits gives what takes the place of an entry's line.
_OF_A_LINE: dict[str, Callable[[str], list[str]]] = {
    "remove": lambda text: [],
    "aside": lambda text: [editing.decided(text, counts=False)],
    "stands": lambda text: [editing.decided(text, counts=True)],
    "count": lambda text: [text.removeprefix(NOT_COUNTED)],
}


class Scored(TypedDict):
    standing: Html
    entry: Html
    accounts: Html
    gist: str
    sheet: str
    file: str
    csv: str
    own: list[own_rules.OwnRules]  # The browser must keep these for as long as the sheet.
    rules: str
    title: str
    correcting: str  # The form is for this line, for a hand `before-` a line, or for the next hand.


class _InDoubt(InputError):
    """A new entry cannot be right, and the keeper has yet to say what is to be done with it."""


def answer(oracle: Oracle, render: Renderer, message: Json) -> Scored | Refused:
    """Apply the edit and draw the sheet. `mine` names the reader's own rules as they are now."""
    edit, form = message.get("edit", ""), message.get("fields", {})
    if message.get("house"):
        own_rules.unpacked(message["house"])
    correcting = message.get("correcting") or ""
    try:
        working = _edited(oracle, _stored_text(oracle, message), edit, form)
        if edit in _STEPS:
            lines, line = editing.moved(working, int(form["line"]), _STEPS[edit])
            working, correcting = read_working(oracle, "\n".join(lines)), str(line)
    except InputError as error:
        return {"error": _error_and_choices(oracle, message, error)}
    mine = own_rules.named_if_readable(message.get("mine"))
    rules = working.sheet.latest_header.rules
    offer = _offer(oracle, working, message, mine)
    file = exports.with_its_rules(working.text, working.own_rules)
    return {
        "standing": join(
            accounts.heading(render, working, mine), accounts.standing(working), offer
        ),
        "entry": _forms(oracle, working, correcting, mine),
        "accounts": join(history(working), accounts.accounts(render, working)),
        "gist": working.sheet.explanation.summary,
        "sheet": working.text,
        "file": file,
        "csv": exports.with_the_sheet(as_csv(working.sheet.totals), file),
        "own": [*map(own_rules.describe, working.own_rules)],
        "rules": rules.name,
        "title": rules.title,
        "correcting": correcting,
    }


def _offer(
    oracle: Oracle, working: WorkingSheet, message: Json, mine: RuleSet | None
) -> Html | None:
    """Offer the rules that the keeper has asked about, or their own if those have changed."""
    if message.get("edit") == "weigh":
        other = oracle.find(message["fields"]["rules"])
        return new_rules.offer(oracle, working, other, f"By {other.title}:")
    in_use = working.sheet.latest_header.rules
    is_unseen = message.get("seen") != message.get("mine")
    if mine and is_unseen and new_rules.is_a_later_version(mine, in_use):
        return new_rules.offer(oracle, working, mine, "Your house rules have changed.")
    return None


def _stored_text(oracle: Oracle, message: Json) -> str:
    text: str = message.get("sheet", "")
    if message.get("edit") == "identify":
        text = header.with_rules_named(text, message["fields"]["rules"])
    return with_its_revision(oracle, text) if message.get("is_old") else text


def _edited(oracle: Oracle, text: str, edit: str, form: Json) -> WorkingSheet:
    if edit == "start":
        rules = oracle.find(form["rules"])
        names = check_names([name for name in form["players"].split(",") if name.strip()])
        return read_working(oracle, header.header_text("scores", rules.name, rules, names))
    if edit == "import":
        saved = text_of("The file", base64.b64decode(form["data"]), LARGEST_FILE)
        answers = {key: form[key] for key in ("players", "grid") if key in form}
        return read_working(oracle, imported(oracle, saved, form.get("rules"), answers))
    working = read_working(oracle, text)
    if edit in LINES:
        return _with_entry(oracle, working, edit, form)
    if edit == "switch":
        return new_rules.switched(oracle, working, oracle.find(form["rules"]), form["when"])
    lines = _changed_lines(oracle, working, edit, form)
    return working if lines is None else read_working(oracle, "\n".join(lines))


def _changed_lines(
    oracle: Oracle, working: WorkingSheet, edit: str, form: Json
) -> list[str] | None:
    if edit in _OF_A_LINE:
        line = int(form["line"])
        return editing.replaced(
            working, line, *_OF_A_LINE[edit]("".join(working.lines[line - 1 : line]))
        )
    if edit == "rename":
        return editing.renamed(oracle, working, int(form["seat"]), form["name"])
    if edit == "change":
        change = read_switched_reading(form["change"])
        (heading,) = header.change_lines({change.key: change.value})
        return editing.with_heading(working, rf"with: *{re.escape(change.key)} *=", heading)
    if edit == "unchange":
        return editing.with_heading(working, rf"with: *{re.escape(form['key'])} *=", "")
    if edit == "revise":
        return editing.with_heading(working, "revision:", f"revision: {int(form['revision'])}")
    return None


def _with_entry(oracle: Oracle, working: WorkingSheet, kind: str, form: Json) -> WorkingSheet:
    """Add, insert or replace an entry. It must fit, though the entries after it need not."""
    replaced, inserted = (int(form.get(key) or 0) for key in ("line_number", "before_line"))
    line = replaced or inserted or working.new_entry_line
    before = before_line(oracle, working.lines, line) if replaced or inserted else working
    top, rest = working.lines[: line - 1], working.lines[line if replaced else line - 1 :]
    text = LINES[kind](before.sheet, form)
    after = read_working(oracle, "\n".join([*top, text, *rest]))
    if after.stuck == line:
        raise InputError(after.why)
    if line not in after.doubts:
        return after
    if "counts" not in form:
        raise _InDoubt(" ".join(after.doubts[line]))
    return read_working(oracle, "\n".join([*top, editing.decided(text, form["counts"]), *rest]))


def _forms(oracle: Oracle, working: WorkingSheet, correcting: str, mine: RuleSet | None) -> Html:
    line = int(correcting.removeprefix("before-") or 0)
    if line in working.entry_lines:
        return _at_a_line(oracle, working, line, is_inserting=correcting.startswith("before-"))
    sheet, rules = working.sheet, working.sheet.latest_header.rules
    names = dict.fromkeys([*oracle.names(rules.game.name), *shipped_names(rules.game.name)])
    others = [*([mine] if mine and mine.game is rules.game else []), *map(oracle.find, names)]
    titles = {each.name: marked_title(each, mine) for each in others if each.name != rules.name}
    return join(
        None if working.stuck or sheet.totals.winners else forms.next_entry(sheet),
        None if working.stuck else forms.other_entries(sheet),
        forms.names_and_rules(working.header.players, titles),
    )


def _at_a_line(oracle: Oracle, working: WorkingSheet, line: int, is_inserting: bool) -> Html:
    before = before_line(oracle, working.lines, line)
    if is_inserting and not before.stuck:
        return forms.next_entry(before.sheet, before=line)
    heading = tag("h2", f"Correct {working.labels.get(line, 'this entry')}")
    # Behind an entry that is stuck, who is still playing is not known, so the text is edited.
    entry = None if before.stuck else before._replace(lines=working.lines).entry_on(line)
    text = working.lines[line - 1].removeprefix(NOT_COUNTED).removesuffix(STANDS)
    counts = not working.is_put_aside(line)
    return join(heading, forms.correction(before.sheet, entry, line, text, counts))


def _error_and_choices(oracle: Oracle, message: Json, error: InputError) -> Html:
    edit, text, choices = message.get("edit"), message.get("sheet", ""), []
    words = in_plain_words(error if edit == "import" else without_its_line(error))
    if isinstance(error, _InDoubt):
        words = (
            f"This cannot be right, so it has not been added. {error.message} Correct it above, or:"
        )
        choices = [
            button("Count it anyway", "decide", "count", "small.quiet"),
            button("Keep it, but don't count it", "decide", "aside", "small.quiet"),
        ]
    elif isinstance(error, Question) and error.answers and edit == "import":
        words = in_plain_words(InputError(error.message))
        choices = [
            button(label, "import", json.dumps(said)) for label, said in error.answers.items()
        ]
    elif isinstance(error, header.MissingHeading) and error.key == "rules" and edit == "import":
        words = "This file does not name its rules. Choose them in the list above."
        choices = [button("Import it under those rules", "import", "rules")]
    elif error.code == "bad-rules" and edit == "import":
        words = f"{in_plain_words(without_its_line(error))} Or choose rules in the list above."
        choices = [button("Import it under those rules", "import", "rules")]
    elif error.code == "bad-rules" and not edit and (name := header.rules_named_in(text)):
        words = f"This sheet was kept under the rules “{name}”, which are not here. Which are they?"
        choices = [button(oracle.find(each).title, "identify", each) for each in oracle.names()]
    return join(problem(words), tag("p.actions", choices) if choices else None)

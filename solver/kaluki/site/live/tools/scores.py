"""Answer the score keeper's page. It sends its sheet and an edit, and gets the new sheet."""

import base64
import json
import re
from typing import TypedDict

from kaluki.errors import InputError, Question
from kaluki.files import text_of
from kaluki.formats import header
from kaluki.formats.lines import LARGEST_FILE
from kaluki.formats.names import check_names
from kaluki.operations.fields import Json
from kaluki.operations.services.referee import open_document
from kaluki.operations.sheet_as_csv import as_csv
from kaluki.protocol.oracle import Oracle
from kaluki.site.live import own_rules
from kaluki.site.live.changes import read_switched_reading
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, join, tag
from kaluki.site.live.problems import Refused, in_plain_words, problem, without_its_line
from kaluki.site.live.rulings import Renderer
from kaluki.site.live.scoring import accounts, forms
from kaluki.site.live.scoring.entering import LINES
from kaluki.site.live.scoring.importing import imported, with_its_revision
from kaluki.site.live.scoring.working_sheet import WorkingSheet, before_line, read_working


class Scored(TypedDict):
    standing: Html
    entry: Html
    accounts: Html
    gist: str
    sheet: str
    csv: str
    rules: str
    title: str


def answer(oracle: Oracle, render: Renderer, message: Json) -> Scored | Refused:
    """Apply the edit and draw the sheet. The form is for line `correcting`, or the next hand."""
    edit, form = message.get("edit", ""), message.get("fields", {})
    if message.get("house"):
        own_rules.unpacked(message["house"])
    try:
        working = _edited(oracle, _stored_text(oracle, message), edit, form)
    except InputError as error:
        return {"error": _error_and_choices(oracle, message, error)}
    sheet = working.sheet
    return {
        "standing": join(accounts.heading(render, working), accounts.standing(working)),
        "entry": _entry_form(oracle, working, int(message.get("correcting") or 0)),
        "accounts": join(accounts.accounts(render, working), accounts.history(working)),
        "gist": sheet.explanation.summary,
        "sheet": working.text,
        "csv": as_csv(sheet.totals),
        "rules": sheet.rules.name,
        "title": sheet.rules.title,
    }


def _stored_text(oracle: Oracle, message: Json) -> str:
    text: str = message.get("sheet", "")
    if message.get("edit") == "rename":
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
    if edit == "remove":
        line = int(form["line"])
        return read_working(oracle, "\n".join(working.lines[: line - 1] + working.lines[line:]))
    if edit == "change":
        change = read_switched_reading(form["change"])
        (heading,) = header.change_lines({change.key: change.value})
        return _with_heading(oracle, working, rf"with: *{re.escape(change.key)} *=", heading)
    if edit == "unchange":
        return _with_heading(oracle, working, rf"with: *{re.escape(form['key'])} *=", "")
    if edit == "revise":
        return _with_heading(oracle, working, "revision:", f"revision: {int(form['revision'])}")
    return working


def _with_entry(oracle: Oracle, working: WorkingSheet, kind: str, form: Json) -> WorkingSheet:
    """Add or replace an entry. It must fit, though the entries after it need not."""
    replaced = int(form.get("line_number") or 0)
    line = replaced or working.new_entry_line
    before = before_line(oracle, working.lines, line) if replaced else working
    rest = working.lines[line if replaced else line - 1 :]
    lines = [*working.lines[: line - 1], LINES[kind](before.sheet, form), *rest]
    after = read_working(oracle, "\n".join(lines))
    if after.stuck == line:
        raise InputError(after.why)
    return after


def _with_heading(oracle: Oracle, working: WorkingSheet, old: str, heading: str) -> WorkingSheet:
    _, body = open_document(oracle, working.text, "scores", None, None)
    end = body[0].number - 1 if body else len(working.lines)
    top = [line for line in working.lines[:end] if not re.match(old, line, re.IGNORECASE)]
    if len(top) == end and not heading:
        raise InputError("that change is part of the sheet as it was imported")
    return read_working(oracle, "\n".join([*top, *filter(None, [heading]), *working.lines[end:]]))


def _entry_form(oracle: Oracle, working: WorkingSheet, line: int) -> Html:
    if line and line in (working.stuck, *working.line_of_each_row):
        return _correction(oracle, working, line)
    if working.stuck or working.sheet.totals.winners:
        return Html()
    return join(forms.next_entry(working.sheet), forms.other_entries(working.sheet))


def _correction(oracle: Oracle, working: WorkingSheet, line: int) -> Html:
    before = before_line(oracle, working.lines, line)
    labels = dict(zip(working.line_of_each_row, working.sheet.totals.rows, strict=True))
    heading = tag("h2", f"Correct {labels[line]['label'] if line in labels else 'the next entry'}")
    entry = before._replace(lines=working.lines).entry_on(line)
    return join(heading, forms.correction(before.sheet, entry, line, working.lines[line - 1]))


def _error_and_choices(oracle: Oracle, message: Json, error: InputError) -> Html:
    edit, text, choices = message.get("edit"), message.get("sheet", ""), []
    words = in_plain_words(error if edit == "import" else without_its_line(error))
    if isinstance(error, Question) and error.answers and edit == "import":
        words = in_plain_words(InputError(error.message))
        choices = [
            button(label, "import", json.dumps(said)) for label, said in error.answers.items()
        ]
    elif isinstance(error, header.MissingHeading) and error.key == "rules" and edit == "import":
        words = "This file does not name its rules. Choose them in the list above."
        choices = [button("Import it under those rules", "import", "rules")]
    elif error.code == "bad-rules" and not edit and (name := header.rules_named_in(text)):
        words = f"This sheet was kept under the rules “{name}”, which are not here. Which are they?"
        choices = [button(oracle.find(each).title, "rename", each) for each in oracle.names()]
    return join(problem(words), tag("p.actions", choices) if choices else None)

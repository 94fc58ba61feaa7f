"""Answer the score keeper's page. It sends its sheet and an edit, and gets the new sheet."""

import json
from typing import TypedDict

from kaluki.errors import InputError, Question
from kaluki.formats import header
from kaluki.formats.sheets import exports
from kaluki.operations.fields import Json
from kaluki.operations.sheet_as_csv import as_csv
from kaluki.protocol.oracle import Oracle
from kaluki.rulesets.library import shipped_names
from kaluki.rulesets.ruleset import RuleSet
from kaluki.site.live import own_rules
from kaluki.site.live.controls import button
from kaluki.site.live.markup import Html, join, tag
from kaluki.site.live.problems import Refused, in_plain_words, problem, without_its_line
from kaluki.site.live.rule_changes import marked_title
from kaluki.site.live.rulings import Renderer
from kaluki.site.live.scoring import accounts, forms, new_rules
from kaluki.site.live.scoring.applying import InDoubt, apply_edit
from kaluki.site.live.scoring.history import history
from kaluki.site.live.scoring.importing import with_its_revision
from kaluki.site.live.scoring.working_sheet import NOT_COUNTED, STANDS, WorkingSheet, before_line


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
    # This is the line being corrected, `before-LINE` for a forgotten hand, or empty for the next.
    correcting: str


def answer(oracle: Oracle, render: Renderer, message: Json) -> Scored | Refused:
    """Apply the edit and draw the sheet. `mine` names the reader's own rules as they are now."""
    edit, form = message.get("edit", ""), message.get("fields", {})
    if message.get("house"):
        own_rules.unpacked(message["house"])
    try:
        working, moved_to = apply_edit(oracle, _stored_text(oracle, message), edit, form)
    except InputError as error:
        return {"error": _error_and_choices(oracle, message, error)}
    correcting = str(moved_to) if moved_to else message.get("correcting") or ""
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
    if isinstance(error, InDoubt):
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

"""Draw the forms in which a reader changes their own rules. Each sends its `edit` and fields."""

from collections.abc import Iterator
from itertools import groupby

from kaluki.rulesets.catalogue import NamedRule, catalogue
from kaluki.rulesets.ruleset import RuleSet
from kaluki.rulesets.settings import Setting, as_typed
from kaluki.site.live.controls import button, checkbox, hidden, labelled, select, submit, typed_in
from kaluki.site.live.editing import named_rules_used, written
from kaluki.site.live.markup import Content, Html, fold, join, prose, tag
from kaluki.site.live.question_form import names_to_use, scope_choices

_HOW_TO_WRITE_A_RULE = (
    "Say the rule in words. To have it checked in play, add a formula that is true whenever "
    "the rule is kept. "
)


def _form(id: str, edit: str, *content: Content, **values: str) -> Html:
    fields = hidden(values), content
    return tag(f"form.edit-{edit}", fields, id=id, data_action="edit", data_value=edit)


def editor(rules: RuleSet, root: str) -> Html:
    text = labelled("All your rules, as text", typed_in("text", rules.text, lines=14))
    file_form = _form("file", "text", text, submit("Use this text"))
    return join(
        fold("edge", "Change the game's own rules", _settings(rules), id="settings"),
        fold("edge", "Add named house rules", _named_rules(rules), id="catalogue"),
        fold("edge", "Write a rule of your own", _clauses(rules, root), id="clauses"),
        fold("edge", "Edit the rule file", file_form, id="text"),
    )


def title_form(rules: RuleSet) -> Html:
    field = tag("input", name="title", value=written(rules, "title") or "", maxlength=80)
    return _form("title", "title", labelled("What you call them", field))


def _settings(rules: RuleSet) -> Iterator[Html]:
    """Draw a form for each usual setting, and for any rare one that the file sets by its key."""
    headings = rules.game.read("settings.toml")["headings"]
    sections: dict[str, list[Html]] = {}
    for key, setting in rules.game.settings.items():
        has_a_choice = setting.range or setting.structure or len(setting.sentences) > 1
        is_usual = has_a_choice and not setting.is_optional and rules.matters(key)
        if is_usual or written(rules, *key.split(".")) is not None:
            heading = headings.get(key.partition(".")[0], "Mistakes")
            sections.setdefault(heading, []).append(_setting(rules, setting))
    return (fold("edge", *each, id=f"settings-{i}") for i, each in enumerate(sections.items()))


def _setting(rules: RuleSet, setting: Setting) -> Html:
    key, typed = setting.key, as_typed(rules.choices[setting.key].value)
    control: Content
    if setting.range or setting.structure:
        is_plain_number = setting.range and setting.range[0] >= 0 and not setting.sentences
        field = typed_in("value", typed, inputmode="numeric" if is_plain_number else "text")
        note = tag("p.rule", f"Now: {rules.sentence(key)} {_what_to_type(setting)}")
        control = [labelled(setting.asks, field), note]
    else:
        choices = (
            tag("label.flag", _radio(as_typed(value), typed), tag("span", prose(says)))
            for value, says in setting.sentences.items()
        )
        control = tag("fieldset", tag("legend", setting.asks), choices)
    reset = None
    if rules.parent and written(rules, *key.split(".")) is not None:
        reset = button(f"As in {rules.parent.title}", "reset", key, "small.quiet")
    return _form(f"set-{key}", "set", control, reset, key=key)


def _what_to_type(setting: Setting) -> str:
    if not setting.range:
        return "To change the list, keep its brackets, quotes and commas."
    words = "".join(f", or “{word}”" for word in setting.sentences)
    return f"Type a number from {setting.range[0]} to {setting.range[1]}{words}."


def _radio(value: str, chosen: str) -> Html:
    return tag("input", type="radio", name="value", value=value, checked=value == chosen)


def _named_rules(rules: RuleSet) -> Iterator[Html]:
    used = named_rules_used(rules)
    parts = groupby(catalogue(rules.game).values(), lambda rule: rule.part)
    for i, (part, listed) in enumerate(parts):
        yield fold("edge", part, [_named_rule(rule, used) for rule in listed], id=f"catalogue-{i}")


def _named_rule(rule: NamedRule, used: dict[str, int | str | None]) -> Html:
    is_on, given = rule.name in used, used.get(rule.name)
    takes = None
    if is_on and rule.usual is not None:
        is_number = isinstance(rule.usual, int)
        typed = str(rule.usual if given is None else given)
        field = typed_in("value", typed, inputmode="numeric" if is_number else "text", maxlength=4)
        takes = tag("label.field.takes", "Our number" if is_number else "Our rank", field)
    label = checkbox(tag("span", rule.says(given)), "on", checked=is_on)
    return _form(f"use-{rule.name}", "use", label, takes, rule=rule.name)


def _clauses(rules: RuleSet, root: str) -> Iterator[Html]:
    lesson = tag("a", "Learn to write one", href=f"{root}course/formulas.html")
    yield tag("p", _HOW_TO_WRITE_A_RULE, lesson, ".")
    for id in written(rules, "clause") or ():
        yield _clause(rules, id)
    yield _clause(rules, "")
    yield names_to_use(rules, root)


def _clause(rules: RuleSet, id: str) -> Html:
    table, clause = written(rules, "clause", id) or {}, rules.house_clauses.get(id)
    scopes = scope_choices(rules.game, for_clauses=True)
    scope = select("scope", scopes, clause.scope if clause else rules.game.scopes[0])
    says = tag("input", name="says", value=table.get("says", ""), required=True, autocomplete="off")
    remove = button("Remove", "remove", id, "quiet") if id else None
    fields = [
        labelled("The rule, in words" if id else "A new rule, in words", says),
        labelled("It is about", scope),
        labelled("Its formula", typed_in("requires", table.get("requires", ""), lines=2)),
        submit("Change this rule" if id else "Add this rule", remove),
    ]
    return _form(f"clause-{id}" if id else "new-clause", "clause", fields, clause=id)

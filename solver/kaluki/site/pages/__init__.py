"""Extend Sphinx, so that pages are Jinja templates whose helpers run the engine and Z3."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from kaluki.collector import collect_less_often
from kaluki.site.live.markup import Html, join, tag
from kaluki.site.pages.arguments import write_answers
from kaluki.site.pages.contents import contents_for
from kaluki.site.pages.directives import DIRECTIVES, PAGE_RULES, ToolRole
from kaluki.site.pages.page import Page
from kaluki.site.pages.templating import environment
from kaluki.site.pages.tool_pages import question_box

_Context = dict[str, Any]
_SITE = Path(__file__).parent.parent
_TOOLS_THAT_START_AT_ONCE = ("settle", "learn", "practice", "scores", "house", "interview")
# Each rule set gets these pages, each made from a template.
_GENERATED = {
    "generated/rules": "rules.md",
    "generated/sheets": "sheet.md",
    "generated/mistakes": "mistakes.md",
    "generated/hands": "hand.md",
    "generated/boards": "board.md",
}


def _write_stubs(app: Sphinx) -> None:
    contents, source = contents_for(app.config.kaluki_house), Path(app.srcdir)
    for slug, rules in contents.by_slug.items():
        pages = {f"{folder}/{slug}": template for folder, template in _GENERATED.items()}
        if rules.game.name != "stops":
            del pages[f"generated/boards/{slug}"]
        if not (source / "games" / f"{slug}.md").exists():
            pages[f"games/{slug}"] = f"{rules.game.name}.md"
        for page, template in pages.items():
            _write_stub(source / f"{page}.md", template)
    for name in contents.relatives:
        _write_stub(source / f"generated/sheets/{name}.md", "sheet.md")


def _write_stub(page: Path, template: str) -> None:
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(f"{{% extends {json.dumps(template)} %}}\n", encoding="utf-8")


def _render(app: Sphinx, docname: str, source: list[str]) -> None:
    contents, slug = contents_for(app.config.kaluki_house), docname.rpartition("/")[2]
    rules = {**contents.relatives, **contents.by_slug}.get(slug)
    app.env.temp_data[PAGE_RULES] = slug if rules else None
    template = environment(Path(app.srcdir), contents).from_string(source[0])
    source[0] = template.render(slug=slug, rules=rules)


def _level_captions(app: Sphinx, page: str, template: str, context: _Context, tree: Any) -> None:
    """Give the sidebar's captions the heading level that a screen reader needs."""
    navigation, role = context.get("furo_navigation_tree", ""), 'role="heading"'
    context["furo_navigation_tree"] = navigation.replace(role, f'{role} aria-level="2"')


def _add_static(app: Sphinx, config: Any) -> None:
    config.html_static_path.append(str(_SITE / "static"))
    config.html_search_scorer = str(_SITE / "page-scorer.js")


def _leave_code_unsearched(app: Sphinx, tree: nodes.document) -> None:
    for block in tree.findall(nodes.literal_block):
        block["classes"].append("no-search")


def _add_to_head(app: Sphinx, page: str, template: str, context: _Context, tree: Any) -> None:
    """Add the links for a phone's home screen, and the script that the theme would put last."""
    static, body = "../" * page.count("/") + "_static", context.get("body", "")
    tags = [
        tag("link", rel="manifest", href=f"{static}/app.webmanifest"),
        tag("link", rel="apple-touch-icon", href=f"{static}/icon-192.png"),
    ]
    if any(f'data-tool="{tool}"' in body for tool in _TOOLS_THAT_START_AT_ONCE):
        tags.append(tag("script", src=f"{static}/js/head-start.js"))
    if "question-box" in body and 'data-tool="' not in body:
        tags += _what_the_question_box_loads(static)
    context["metatags"] = join(Html(context.get("metatags", "")), tags)


def _what_the_question_box_loads(static: str) -> list[Html]:
    """Name the box's files at once, since on a slow network each import would wait for the last."""
    scripts = _imported_by("question-box.js")
    index = {"href": f"{static}/answers/index.json", "as": "fetch", "crossorigin": "anonymous"}
    return [
        *(tag("link", rel="modulepreload", href=f"{static}/js/{name}") for name in scripts),
        tag("link", rel="preload", **{"href": f"{static}/answers/lunr.js", "as": "script"}),
        tag("link", rel="preload", **index),
    ]


@cache
def _imported_by(script: str) -> list[str]:
    text = (_SITE / "static" / "js" / script).read_text(encoding="utf-8")
    imports = re.findall(r'(?m)^import .* from "\./(.*)";', text)
    return list(dict.fromkeys([script, *(name for each in imports for name in _imported_by(each))]))


def _ask_before_searching(
    app: Sphinx, page: str, template: str, context: _Context, tree: Any
) -> None:
    if page == "search":
        context["question_box"] = question_box(Page(contents_for(app.config.kaluki_house), ""))


def _write_answers(app: Sphinx, error: Exception | None) -> None:
    if not error:
        write_answers(contents_for(app.config.kaluki_house), Path(app.outdir))


def setup(app: Sphinx) -> dict[str, Any]:
    collect_less_often()
    app.add_config_value("kaluki_house", "", "env")
    app.connect("config-inited", _add_static)
    app.connect("builder-inited", _write_stubs)
    app.connect("source-read", _render)
    app.connect("html-page-context", _level_captions, priority=900)
    app.connect("html-page-context", _add_to_head)
    app.connect("html-page-context", _ask_before_searching)
    app.connect("build-finished", _write_answers)
    app.connect("doctree-read", _leave_code_unsearched)
    app.add_css_file("kaluki.css")
    app.add_js_file("js/boot.js", loading_method="defer")
    app.add_role("tool", ToolRole())
    for name, directive in DIRECTIVES.items():
        app.add_directive(name, directive)
    return {"parallel_read_safe": True, "parallel_write_safe": True}

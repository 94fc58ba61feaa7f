"""Write the vocabulary page, which is kept in the docs so that it can be read in a clone."""

from collections.abc import Iterator

from jinja2 import Environment, StrictUndefined

from kaluki.files import bundled, write_text
from kaluki.formulas.types import BOOL, INT, RECORD, ROW, SET, TEXT, Type
from kaluki.rulesets.facts import Fact, Given
from kaluki.rulesets.game import GameDefinition, game_named, index
from kaluki.rulesets.settings import as_typed

PAGE = bundled("docs") / "programs" / "vocabulary.md"
_MOST_WORDS_SHOWN = 5


def _type_in_words(declared: Type) -> str:
    if declared.kind in (RECORD, ROW):
        return f"{'row of' if declared.kind == ROW else 'one'} `{declared.of}`"
    plain_kinds = {BOOL: "yes or no", INT: "number", TEXT: "refusals only", SET: "set of words"}
    if declared.kind in plain_kinds or len(declared.words) > _MOST_WORDS_SHOWN:
        return plain_kinds.get(declared.kind, "word")
    return " ".join(f"`'{word}'`" for word in declared.words)


def vocabulary(game: GameDefinition, scope: str) -> Iterator[dict[str, str]]:
    """Yield a table row for each of a scope's givens, and then for its facts and formulas."""
    file = game.scope(scope)
    entries: dict[str, Given | Fact] = {**file.givens, **file.facts}
    for name, entry in entries.items():
        notes = " Claims only." if entry.claims_only else ""
        if isinstance(entry, Fact) and entry.id:
            notes += f" Replace it as `[formula.{entry.id}]`."
        yield {
            "name": name,
            "type": _type_in_words(entry.type),
            "means": f"{entry.means[0].upper()}{entry.means[1:].removesuffix('.')}.{notes}",
            "equals": entry.text if isinstance(entry, Fact) else "",
        }


def page_text() -> str:
    template = (bundled("docs") / "_chapters" / PAGE.name).read_text(encoding="utf-8")
    jinja = Environment(undefined=StrictUndefined, trim_blocks=True)
    games = {name: game_named(name) for name in index()}
    text = jinja.from_string(template).render(games=games, vocabulary=vocabulary, as_typed=as_typed)
    return text.rstrip() + "\n"


if __name__ == "__main__":
    write_text(PAGE, page_text())

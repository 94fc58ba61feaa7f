"""Do the book's slow work ahead of Sphinx, on every core. The results go to the cache."""

from collections.abc import Callable
from concurrent.futures import as_completed
from functools import partial

from kaluki.processes import on_every_core
from kaluki.progress import Progress
from kaluki.proofs.edges import cache_key, findings_in
from kaluki.proofs.named_rules import example_of
from kaluki.rulesets.catalogue import catalogue
from kaluki.rulesets.game import game_named, index
from kaluki.site.pages.contents import Contents, contents_for

_MOST_WORKERS = 8


def _find_edges(house_json: str, slug: str, scope: str) -> None:
    findings_in(contents_for(house_json).by_slug[slug], scope)


def _find(house_json: str, slug: str, work: Callable[..., object]) -> None:
    contents = contents_for(house_json)
    work(contents, contents.by_slug[slug])


def _find_example(game: str, name: str) -> None:
    example_of(catalogue(game_named(game))[name])


def _jobs(house_json: str) -> list[Callable[[], None]]:
    """The short ones come last, so that the workers finish together."""
    rule_sets = contents_for(house_json).by_slug
    jobs: list[Callable[[], None]] = [
        partial(_find, house_json, slug, work)
        for work in (Contents.comparison, Contents.theorems)
        for slug in rule_sets
    ]
    different = {
        repr(cache_key(rules, scope)): partial(_find_edges, house_json, slug, scope)
        for slug, rules in rule_sets.items()
        for scope in rules.game.scopes
    }
    jobs += different.values()
    named = (rule for game in index() for rule in catalogue(game_named(game)).values())
    jobs += [partial(_find_example, rule.game.name, rule.name) for rule in named]
    return jobs + [partial(_find, house_json, slug, Contents.demo_record) for slug in rule_sets]


def find_everything(house_json: str, progress: Progress) -> None:
    with on_every_core(_MOST_WORKERS) as start:
        futures = start(_jobs(house_json))
        progress("asking Z3", 0, len(futures))
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress("asking Z3", done, len(futures))

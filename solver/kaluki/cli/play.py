"""`kaluki play`."""

import os
import secrets
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import click

from kaluki.cli.options import Changes, chosen, json_option, named, rules_options
from kaluki.cli.output import print_json, say, show_explanation
from kaluki.cli.position import show_position
from kaluki.cli.progress import progress
from kaluki.cli.signals import ending_cleanly
from kaluki.errors import InputError, at
from kaluki.files import read_text, write_text
from kaluki.games.moves import Move, check_table_size
from kaluki.oracle.replies import refusal_in_words
from kaluki.oracle.services.play import BOTS, YOU, hint, last_move_as_seen
from kaluki.records.lines import LARGEST_FILE
from kaluki.records.notation import usage, write_move
from kaluki.records.table import Table, new_record
from kaluki.rulesets.library import load
from kaluki.rulesets.revisions import notes_on_a_game

MOST_BOT_DEALS = 200
_file = click.Path(path_type=Path, readable=False)


@click.command("play")
@rules_options("the first that `kaluki rules` lists")
@click.option("--players", type=int, help="How many sit at the table. Default: the fewest allowed.")
@click.option("--bots-only", is_flag=True, help="Watch the bots play.")
@click.option("--seed", type=click.IntRange(0, 10**18), help="The same seed deals the same cards.")
@click.option("--hands", type=click.IntRange(1), help="Stop after this many hands.")
@click.option(
    "--save",
    type=_file,
    metavar="FILE",
    help="A new file for the record. Default: kaluki-game-N.txt.",
)
@click.option("--resume", type=_file, metavar="FILE", help="Go on with a saved game.")
@json_option
@ending_cleanly()
def play_command(
    source: str | None,
    changes: Changes,
    players: int | None,
    bots_only: bool,
    seed: int | None,
    hands: int | None,
    save: Path | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Play in the terminal against bots, or watch them.

    The record is saved as you go. At the prompt, type a move, or hint, moves, help or quit.

    \b
    kaluki play --rules british --players 3
    kaluki play --resume kaluki-game-1.txt
    kaluki play --rules caliente --bots-only --seed 7 --hands 2
    """
    if as_json and not bots_only:
        raise InputError("--json goes with --bots-only")
    if resume and (source or changes or players or save or seed is not None):
        raise InputError("--resume takes the rules, the players and the seed from the record")
    path = (
        resume
        or save
        or next(p for n in count(1) if not (p := Path(f"kaluki-game-{n}.txt")).exists())
    )
    if resume:
        record = read_text(resume, LARGEST_FILE)
    elif path.is_file():
        raise InputError(
            f"{path} is there already",
            f"Go on with it with --resume {path}, or save under another name.",
        )
    else:
        record = _new_record(named(source), changes, players, bots_only, seed, path)
    with progress("Replaying"), at(str(path)):
        table = Table(record, lambda name: load(name, beside=path.parent))
    write_text(path, table.record)
    for note in () if as_json else notes_on_a_game(table.state.rules):
        say(note, dim=True)
    try:
        # Without --json, the moves themselves show the progress.
        with progress("Playing") if as_json else nullcontext():
            _run(table, path, [] if bots_only else [YOU], hands, quiet=as_json)
    finally:
        write_text(path, table.record)
        if not as_json:
            say(
                f"\nSaved in {path}."
                + ("" if table.state.over else f" Go on with: kaluki play --resume {path}")
            )
    if as_json:
        print_json({"record": str(path), "position": table.view(None)})


def _new_record(
    source: str,
    changes: Changes,
    players: int | None,
    bots_only: bool,
    seed: int | None,
    path: Path,
) -> str:
    rules = chosen(source, changes)
    players = rules["players.min"] if players is None else players
    check_table_size(rules, players)
    names = [*BOTS, "Bronze"] if bots_only else [YOU, *BOTS]
    if rules.text:
        source = Path(os.path.relpath(source, path.parent)).as_posix()
    return new_record(
        rules, source, names[:players], secrets.randbelow(10**9) if seed is None else seed
    )


def _run(table: Table, path: Path, people: Sequence[str], hands: int | None, quiet: bool) -> None:
    watcher = next((seat for seat, name in enumerate(table.state.players) if name in people), None)
    if watcher is not None:
        say(f"You are {YOU}.")
    deals_left = hands or (MOST_BOT_DEALS if watcher is None else -1)
    while not table.state.over:
        state, move = table.state, None
        if state.to_act != watcher or state.phase == "closing":
            move = table.bot_move()
        elif state.phase == "between" and table.engine.legal_moves(state) == [
            Move("deal", seat=watcher)
        ]:
            move = Move("deal", seat=watcher)
        if move and move.verb == "deal":
            if not deals_left:
                return
            deals_left -= 1
        if not move:
            write_text(path, table.record)
            if not _ask_and_make(table):
                return
        elif table.make(move):
            raise InputError("the rules leave a bot no legal move", "`kaluki lint` may say why.")
        if not quiet and table.last_move.verb != "pass":
            say(last_move_as_seen(table, watcher), bold=table.last_move.verb == "deal")
            if table.state.news:
                say(table.state.news, 1, fg="cyan")
            if table.state.phase in ("between", "over") and table.state.news:
                show_position(table.view(None))
    if not quiet:
        say(
            "Winner: "
            f"{', '.join(table.state.players[seat] for seat in table.view(None)['winners'])}",
            bold=True,
        )


def _ask_and_make(table: Table) -> bool:
    """False if the player leaves."""
    state, forms = table.state, table.engine.forms
    say()
    show_position(table.view(state.to_act))
    while True:
        moves = table.engine.legal_moves(state)
        try:
            typed = input(
                f"{', '.join(dict.fromkeys(move.verb for move in moves))}, hint or help> "
            ).strip()
        except EOFError:
            return False
        if typed.lower() in ("quit", "q", "exit"):
            return False
        if typed.lower() == "hint":
            advice = hint(table)
            say(f"{' '.join(advice['words'])} Type: {advice['move']}", 1)
        elif typed.lower() == "moves":
            say("\n".join(write_move(move, forms, state) for move in moves[:60]), 1)
        elif typed.lower() in ("", "help", "?"):
            verbs = {move.verb for move in moves}
            if "discard" in verbs:  # then melding is worth knowing of, even if none is legal now
                verbs |= {"meld", "add", "swap"}
            fitting = (usage(verb, forms) for verb in forms if verb in verbs)
            say("; ".join(fitting) + ". Also: hint, moves, quit.", 1)
        elif _make(table, typed):
            return True


def _make(table: Table, typed: str) -> bool:
    rules = table.state.rules
    try:
        refusal = table.make(table.read(typed))
    except InputError as error:
        say(str(error), 1, fg="red")
        return False
    if refusal:
        show_explanation(rules.name, refusal_in_words(rules, refusal.breaches), 1)
    return not refusal

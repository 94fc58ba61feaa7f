"""`kaluki play` plays a match in the terminal."""

import os
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import click

from kaluki.cli.options import DOCUMENT, Changes, chosen, json_option, named, rules_options
from kaluki.cli.output import print_json, say, say_each
from kaluki.cli.progress import progress
from kaluki.cli.prompt import SORTS, Prompt, show_stakes, show_the_game
from kaluki.cli.signals import ending_cleanly
from kaluki.errors import InputError, at
from kaluki.files import read_text, write_text
from kaluki.formats.header import HIGHEST_SEED
from kaluki.formats.lines import LARGEST_FILE
from kaluki.formats.names import find_seat
from kaluki.games.moves import Deal
from kaluki.games.seats import check_player_count
from kaluki.operations.services.play import OTHERS, YOU
from kaluki.play.bots import BOTS, CAREFUL, bot_move
from kaluki.play.match import Match, fresh_seed, open_match, seated_by_lot
from kaluki.rulesets.library import load, source_of
from kaluki.rulesets.revisions import notes_on_a_game
from kaluki.text.words import hand_in_words

MOST_BOT_DEALS = 200
_SAVE_HELP = "A new file for the record. Default: kaluki-game-N.txt."


@click.command("play")
@rules_options("the first that `kaluki rules` lists")
@click.option("--players", type=int, help="How many sit at the table. Default: the fewest allowed.")
@click.option("--bots-only", is_flag=True, help="Watch the bots play.")
@click.option("--bot", type=click.Choice(list(BOTS)), default=CAREFUL, show_default=True)
@click.option("--sort", type=click.Choice(SORTS), default=SORTS[0], help="How your hand is shown.")
@click.option(
    "--seed", type=click.IntRange(0, HIGHEST_SEED), help="The same seed deals the same cards."
)
@click.option("--hands", type=click.IntRange(1), help="Stop after this many hands.")
@click.option("--save", type=DOCUMENT, metavar="FILE", help=_SAVE_HELP)
@click.option("--resume", type=DOCUMENT, metavar="FILE", help="Go on with a saved game.")
@json_option
@ending_cleanly()
def play_command(
    source: str | None,
    changes: Changes,
    players: int | None,
    bots_only: bool,
    bot: str,
    sort: str,
    seed: int | None,
    hands: int | None,
    save: Path | None,
    resume: Path | None,
    as_json: bool,
) -> None:
    """Play in the terminal against bots, or watch them.

    The record is saved as you go. At the prompt, type a move, or hint, moves, undo, sort,
    table, score, help or quit.

    \b
    kaluki play --rules british --players 3
    kaluki play --resume kaluki-game-1.txt
    kaluki play --rules caliente --bots-only --seed 7 --hands 2
    """
    if as_json and not bots_only:
        raise InputError("--json goes with --bots-only")
    if resume and (source or changes or players or save or seed is not None):
        raise InputError("--resume takes the rules, the players and the seed from the record")
    numbered = (Path(f"kaluki-game-{number}.txt") for number in count(1))
    path = resume or save or next(each for each in numbered if not each.exists())
    if resume:
        record = read_text(resume, LARGEST_FILE)
    elif path.is_file():
        hint = f"Go on with it with --resume {path}, or save under another name."
        raise InputError(f"{path} is there already", hint)
    else:
        seed = fresh_seed() if seed is None else seed
        record = _new_record(named(source), changes, players, bots_only, seed, path)
    with progress("Replaying"), at(str(path)):
        match = open_match(record, lambda name: load(name, beside=path.parent))
    you = None if bots_only else find_seat(match.state.players, YOU)
    terminal = _TerminalMatch(match, path, bot, None if you is None else Prompt(you, sort), as_json)
    terminal.save()
    if not as_json:
        say_each(notes_on_a_game(match.state.rules), dim=True)
    try:
        # Without --json, the moves themselves show the progress.
        with progress("Playing") if as_json else nullcontext():
            terminal.run(hands)
    finally:
        terminal.save()
        if not as_json:
            resume_with = f" Go on with: kaluki play --resume {path}"
            say(f"\nSaved in {path}.{'' if terminal.match.state.over else resume_with}")
    if as_json:
        print_json({"record": str(path), "position": terminal.match.position(None)})


def _new_record(
    source: str, changes: Changes, players: int | None, bots_only: bool, seed: int, path: Path
) -> str:
    rules = chosen(source, changes)
    players = rules["players.min"] if players is None else players
    check_player_count(rules, players)
    names = [*OTHERS, "Bronze"] if bots_only else [YOU, *OTHERS]
    if rules.text:
        is_on_one_drive = Path(source).absolute().drive == path.absolute().drive
        found = os.path.relpath(source, path.parent) if is_on_one_drive else os.path.abspath(source)
        source = Path(found).as_posix()
    return seated_by_lot(rules, source, names[:players], seed).record


@dataclass
class _TerminalMatch:
    match: Match
    path: Path
    bot: str
    person: Prompt | None
    is_quiet: bool

    def save(self) -> None:
        write_text(self.path, self.match.record)

    def run(self, hands: int | None) -> None:
        if self.person:
            say(f"You are {YOU}.")
            show_the_game(self.match, source_of(self.match.state.rules))
            show_stakes(self.match)
        deals_left = hands or (-1 if self.person else MOST_BOT_DEALS)
        while not self.match.state.over:
            before = self.match
            if self.person and self._is_a_choice_of(self.person):
                self.save()
                if not (after := self.person.ask(before)):
                    return
            else:
                move = bot_move(before, self.bot)
                if isinstance(move, Deal) and not deals_left:
                    return
                deals_left -= isinstance(move, Deal)
                after = before.after(move)
            self.match = after
            if after.earlier is before and not self.is_quiet:
                self._tell(before)
        if not self.is_quiet:
            players, winners = self.match.state.players, self.match.position(None)["winners"]
            say(f"Winner: {', '.join(players[seat] for seat in winners)}", bold=True)

    def _is_a_choice_of(self, person: Prompt) -> bool:
        state = self.match.state
        if state.to_act != person.seat:
            return False
        return not state.hand_is_over or len(self.match.legal_moves()) > 1

    def _tell(self, before: Match) -> None:
        match, move = self.match, self.match.last.move
        if isinstance(move, Deal) and self.person:
            self.person.forget_what_was_shown()
        if move.is_said_aloud:
            seat = self.person.seat if self.person else None
            say(match.log_line(seat), bold=isinstance(move, Deal))
        if match.news:
            say(match.news, 1, fg="cyan")
        if match.state.hand_is_over and not before.state.hand_is_over:
            _show_the_end_of_a_hand(match)
        elif match.state.over:
            say("\n".join(match.game.words.standing_lines(match.position(None))), 1)


def _show_the_end_of_a_hand(match: Match) -> None:
    view = match.position(None)
    changes = (after - before for before, after in match.totals_around_the_hand())
    for name, cards, change in zip(view["players"], view["hands"], changes, strict=True):
        say(f"{name} ({change:+}): {hand_in_words(cards)}", 1)
    say_each(match.game.words.standing_lines(view), 1, bold=True)

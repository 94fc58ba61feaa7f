"""Sort a record's lines into deals, moves and remarks, before any is played."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kaluki.errors import InputError, quote, suggest
from kaluki.formats.header import Header
from kaluki.formats.lines import Line
from kaluki.formats.names import OLDER_KEYS, POSITION_KEYS, leading_name
from kaluki.formats.records.notation import phrases
from kaluki.formats.remarks import REMARKS, Remark, read_remark, remarks_in
from kaluki.formats.verbs import read_verb

_DEAL = re.compile(r"(?i)(?:deal|round|hand)(?: (\d+))?[:.]?|(?:next|new) (?:hand|round)")
_OWNED = re.compile(r"(?i) (hand|table|melds|holds|has|was dealt)(?::|(?<=holds)|(?<=dealt)) ?(.*)")
# What a player fails to do shows in the next move.
_NOT_DONE = re.compile(r"(?i)(?:forg[eo]ts? to|does not|doesn't|did not|didn't) (?:draw|discard)")
_REFUSAL = re.compile(r"(?i)refuse[sd]?(?: the call)?|sa(?:ys?|id) no")


class Action(NamedTuple):
    """An action is a deal, a move, a remark, or an error to raise once the replay reaches it."""

    line: Line
    seat: int | None = None
    phrase: str = ""
    remark: Remark | None = None
    position: list[Line] | None = None  # Only a deal has one, which may be empty.
    error: InputError | None = None
    unspoken: str = ""  # This move comes first, if it is due from this player and they skip it.

    @property
    def is_deal(self) -> bool:
        return self.position is not None

    @property
    def deal_number(self) -> str | None:
        found = _DEAL.fullmatch(self.line.text) if self.is_deal else None
        return found[1] if found else None

    @property
    def remark_meaning(self) -> str | None:
        return self.remark.meaning if self.remark else None


def actions_in(header: Header, lines: Sequence[Line]) -> list[Action]:
    """Return a record's actions, adding any deal left unwritten at the start or after `redeal`."""
    actions: list[Action] = []
    for written in lines:
        line = written if leading_name(header.players, written.text) else written.without_bullet()
        position = _as_position(header, line)
        try:
            found = [] if position else list(_actions_of(header, line))
        except InputError as error:
            found = [Action(line, error=error)]
        is_before_play = found and (found[0].is_deal or _is_join_or_leave(found[0]))
        is_remark = found and found[0].remark
        is_after_a_redeal = actions and actions[-1].remark_meaning == "redeal" and not is_remark
        if not is_before_play and (is_after_a_redeal or all(map(_is_join_or_leave, actions))):
            actions.append(Action(Line(line.number).with_text("deal"), position=[]))
        if position and actions[-1].position is not None:
            actions[-1].position.append(position)
        elif position:
            problem = InputError(f"{quote(position.head + ':')} belongs straight after `deal`")
            found = [Action(line, error=problem)]
        if found and found[0].error and actions[-1].is_deal:
            actions.insert(-1, found.pop())  # It may be meant for the position, so it comes first.
        actions += found
    return list(_with_answers_to_calls(header.game, actions))


def _with_answers_to_calls(game: str, actions: Sequence[Action]) -> Iterator[Action]:
    """Let a `buy` go unanswered, and read a refusal and the taking of the card as one move."""
    meanings = [said and said.meaning for said in (read_verb(game, a.phrase) for a in actions)]
    last_move = None
    for at, (action, meaning) in enumerate(zip(actions, meanings, strict=True)):
        is_taken_next = (
            meanings[at + 1 : at + 2] == ["take"] and actions[at + 1].seat == action.seat
        )
        if is_taken_next and _REFUSAL.fullmatch(action.phrase):
            continue
        yield action._replace(unspoken="allow") if last_move == "buy" and meaning else action
        last_move = last_move if action.remark else meaning


def _is_join_or_leave(action: Action) -> bool:
    return action.remark_meaning in ("join", "leave")


def _as_position(header: Header, line: Line) -> Line | None:
    """Return the line if it is part of a position, with `Ann's hand:` turned into `hand Ann:`."""
    named = leading_name(header.players, line.text)
    if named and (owned := _OWNED.match(named[1])):
        key = "table" if owned[1].lower() in ("table", "melds") else "hand"
        if owned[1].lower() != "melds" or "'" in line.head or "’" in line.head:
            return line.with_text(f"{key} {header.players[named[0]]}: {owned[2]}")
    is_position = line.head.partition(" ")[0] in POSITION_KEYS and not _DEAL.fullmatch(line.text)
    return line if is_position else None


def _actions_of(header: Header, line: Line) -> Iterator[Action]:
    game, players = header.game, header.players
    if _DEAL.fullmatch(line.text):
        yield Action(line, position=[])
    elif line.head in OLDER_KEYS:
        raise InputError(f"{quote(line.head + ':')} belongs at the top of the record")
    elif not leading_name(players, line.text):
        if (remarks := remarks_in(game, players, line.text)) is None:
            raise _unreadable(header, line)
        yield from (Action(line, remark=remark) for remark in remarks)
    else:
        for seat, text in _by_speaker(header, line.text):
            done = _NOT_DONE.sub("", text)
            for phrase in phrases(game, done) if text else [""]:
                yield _action(header, line, seat, phrase)


def _action(header: Header, line: Line, seat: int, phrase: str) -> Action:
    if not phrase:
        raise InputError(f"{header.players[seat]}'s move is missing")
    phrase = "says no" if phrase.lower() == "no" else phrase
    said = read_verb(header.game, phrase)
    if said and said.meaning in REMARKS:
        return Action(line, remark=read_remark(said.meaning, seat, said.rest))
    if said and said.meaning == "deal" and not said.rest:
        return Action(line, seat, position=[])
    return Action(line, seat, phrase)


def _by_speaker(header: Header, text: str) -> Iterator[tuple[int, str]]:
    """Yield each player's part of a line, which may pass to another after a comma or a stop."""
    named = leading_name(header.players, text)
    assert named
    (seat, text), start = named, 0
    for stop in re.finditer(r"[,;.|] ?(?:then |and )?", text):
        other = leading_name(header.players, text[stop.end() :])
        if other and read_verb(header.game, re.split("[,;.]", other[1].lstrip(" :-"))[0]):
            yield seat, text[start : stop.start()].lstrip(" :,=-")
            seat, start = other[0], len(text) - len(other[1])
    yield seat, text[start:].lstrip(" :,=-")


def _unreadable(header: Header, line: Line) -> InputError:
    typed, colon, _ = line.text.partition(":")
    if not colon:
        words = line.text.split()
        if not (words[1:] and read_verb(header.game, " ".join(words[1:]))):
            hint = f"Write who moves, as in `{header.players[0]}: draw`."
            return InputError(f"{quote(line.text)} is not a move", hint)
        typed = words[0]
    hint = suggest(typed.split(" ")[0], [*header.players, *POSITION_KEYS, *OLDER_KEYS])
    return InputError(f"{quote(typed)} is not a player or a heading", hint)

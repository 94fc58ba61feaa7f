"""A move that the rules refuse raises this error."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from kaluki.api.results import Ruling
from kaluki.errors import InputError, Undecided
from kaluki.games.codec import move_text
from kaluki.games.moves import Move, Refusal
from kaluki.operations.replies import broken
from kaluki.play.match import Match


class IllegalMove(ValueError):
    """The move was refused, and nothing changed. `ruling` names the clauses and open questions."""

    def __init__(self, match: Match, seat: int, move: Move, refusal: Refusal) -> None:
        reasons = dict.fromkeys(map(match.state.rules.refusal, refusal.breaches))
        super().__init__(" ".join([f"`{move_text(move)}` is not allowed.", *reasons]))
        self._match, self._seat, self._move, self._refusal = match, seat, move, refusal

    @cached_property
    def ruling(self) -> Ruling:
        """Find the ruling when first asked, since that tries the move under each other reading."""
        rules = self._match.state.rules
        bearing = rules.graph.settings("operation.odds")
        choices = {key: choice for key, choice in rules.choices.items() if key in bearing}
        in_doubt = {key: choice.others for key, choice in choices.items() if choice.is_in_doubt}
        assumed = {
            key: rules.game.settings[key].neighbours(choice.value)
            for key, choice in choices.items()
            if choice.status == "assumed"
        }
        return Ruling(
            legal=False,
            value=None,
            readings=(),
            broken=tuple(broken(self._refusal.breaches)),
            depends_on=tuple(key for key in in_doubt if self._is_allowed_with(key, in_doubt[key])),
            assumes=tuple(key for key in assumed if self._is_allowed_with(key, assumed[key])),
            text=str(self),
        )

    def _is_allowed_with(self, key: str, values: Iterable[Any]) -> bool:
        engine, state = self._match.game.engine, self._match.state
        for value in values:
            with suppress(InputError, Undecided):  # The position may not arise under this value.
                changed = engine.under(state, state.rules.changed({key: value}))
                if engine.allows(changed, self._seat, self._move):
                    return True
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the words and the ruling, and not the match."""
        return ValueError.__new__, (type(self), str(self)), {"ruling": self.ruling}

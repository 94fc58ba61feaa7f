"""A move that the rules refuse raises `IllegalMove`."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from kaluki.api.results import Ruling
from kaluki.errors import InputError, Undecided
from kaluki.games.codec import move_text
from kaluki.games.moves import Move, Refusal
from kaluki.operations.explaining.doubts import values_to_try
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
        keys = [key for key in rules.choices if key in bearing and self._is_allowed_otherwise(key)]
        return Ruling(
            legal=False,
            value=None,
            readings=(),
            broken=tuple(broken(self._refusal.breaches)),
            depends_on=tuple(key for key in keys if rules.choices[key].is_in_doubt),
            assumes=tuple(key for key in keys if rules.choices[key].status == "assumed"),
            text=str(self),
        )

    def _is_allowed_otherwise(self, key: str) -> bool:
        engine, state = self._match.game.engine, self._match.state
        for value in values_to_try(state.rules, key):
            with suppress(InputError, Undecided):  # The position may not arise under this value.
                changed = engine.under(state, state.rules.changed({key: value}))
                if engine.allows(changed, self._seat, self._move):
                    return True
        return False

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the words and the ruling, and not the match."""
        return ValueError.__new__, (type(self), str(self)), {"ruling": self.ruling}

"""Work out who owes what to whom."""

from collections.abc import Sequence
from typing import TypedDict

# A debt to the pool or the board has no seat in `to`.
Debt = TypedDict("Debt", {"from": int, "to": int | None, "amount": int})


def debts(balances: Sequence[int]) -> list[tuple[int, int, int]]:
    """Return payments (from, to, amount) that settle balances whose sum is zero.

    >>> debts([-3, 5, -2])
    [(0, 1, 3), (2, 1, 2)]
    """
    left, payments = list(balances), []
    while min(left) < 0 < max(left):
        payer, payee = left.index(min(left)), left.index(max(left))
        amount = min(-left[payer], left[payee])
        payments.append((payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return payments

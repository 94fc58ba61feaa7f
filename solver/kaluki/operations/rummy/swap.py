"""The `swap` operation says whether some cards free a joker from a meld on the table."""

from kaluki.cards import spell
from kaluki.games.rummy.melds.changes import MeldChange, swap_cards
from kaluki.operations.replies import Count
from kaluki.operations.rummy.meld_changes import ChangeOperation, ChangeReply, ChangeRequest
from kaluki.wording import count


class SwapReply(ChangeReply):
    freed: Count


class SwapOperation(ChangeOperation):
    name = "swap"
    label = "Joker swap"
    reply_type = SwapReply
    outcome = ("legal", "freed")
    judge = staticmethod(swap_cards)

    def reply(self, result: MeldChange) -> SwapReply:
        return {**super().reply(result), "freed": 0 if result.breaches else result.count("freed")}

    def question(self, request: ChangeRequest) -> list[str]:
        return [
            f"{request.when}Swap {spell(request.cards)} for a joker in {request.meld_in_words}?"
        ]

    def summary(self, result: MeldChange) -> str:
        if result.breaches:
            return "Frees no joker."
        return f"Frees {count(result.count('freed'), 'joker')}."


OPERATION = SwapOperation()

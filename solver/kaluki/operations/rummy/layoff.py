"""The `layoff` operation says whether some cards may be added to a meld on the table."""

from kaluki.cards import has_joker, spell
from kaluki.games.rummy.melds.changes import MeldChange, add_cards
from kaluki.operations.rummy.meld_changes import ChangeOperation, ChangeReply, ChangeRequest


class LayoffOperation(ChangeOperation):
    name = "layoff"
    label = "Adding"
    reply_type = ChangeReply
    outcome = ("legal",)
    judge = staticmethod(add_cards)

    def question(self, request: ChangeRequest) -> list[str]:
        return [f"{request.when}Add {spell(request.cards)} to {request.meld_in_words}?"]

    def summary(self, result: MeldChange) -> str:
        return "Cannot be added." if result.breaches else "Can be added."

    def rests_on(self, request: ChangeRequest, result: MeldChange) -> list[str]:
        return ["meld.reading"] if result.breaches and has_joker(result.before.cards) else []


OPERATION = LayoffOperation()

"""Build the Z3 terms which say that unknown slots hold these real cards."""

from kaluki.cards import as_natural, has_suit, is_wild
from kaluki.games.rummy.melds.shapes import RUN
from kaluki.proofs.encoding.bits import equal
from kaluki.proofs.encoding.logic import all_of, both, iff


def slot_holds(slot, card):
    flags = iff(slot.wild, is_wild(card)), iff(slot.any_suit, not has_suit(card))
    return both(slot.used, equal(slot.face, as_natural(card)), *flags)


def slots_hold(slots, meld):
    each_card = map(slot_holds, slots.slots, meld.cards)
    return all_of(
        [iff(slots.is_run, meld.kind == RUN), equal(slots.size, len(meld.cards)), *each_card]
    )

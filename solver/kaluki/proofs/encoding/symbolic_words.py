"""Encode the words of formulas, such as ranks and suits, in Z3."""

from kaluki.proofs.encoding.bits import Number, choose, equal
from kaluki.proofs.encoding.logic import Test, any_of, both


class SymbolicWord:
    """A symbolic word is an unknown index into a list of words."""

    __slots__ = ("_tests", "index", "words")

    def __init__(self, words: tuple[str, ...], index: Number) -> None:
        self.words, self.index = words, index
        self._tests: dict[str, Test] = {}

    def is_word(self, word: str) -> Test:
        if word not in self._tests:
            self._tests[word] = word in self.words and equal(self.index, self.words.index(word))
        return self._tests[word]


Word = str | SymbolicWord


def one_of(words: tuple[str, ...], index: Number) -> Word:
    return words[index] if isinstance(index, int) else SymbolicWord(words, index)


def choices(word: Word) -> tuple[str, ...]:
    return (word,) if isinstance(word, str) else word.words


def same(left: Word, right: Word) -> Test:
    if isinstance(left, str):
        return left == right if isinstance(right, str) else right.is_word(left)
    if isinstance(right, str):
        return left.is_word(right)
    if left.words == right.words:
        return equal(left.index, right.index)
    shared = (word for word in left.words if word in right.words)
    return any_of(both(left.is_word(word), right.is_word(word)) for word in shared)


def choose_word(test: Test, then: Word, otherwise: Word) -> Word:
    longer, shorter = sorted((choices(then), choices(otherwise)), key=len, reverse=True)
    words = longer + tuple(word for word in shorter if word not in longer)
    return one_of(words, choose(test, _index(then, words), _index(otherwise, words)))


def _index(word: Word, words: tuple[str, ...]) -> Number:
    if isinstance(word, str):
        return words.index(word)
    if words[: len(word.words)] == word.words:
        return word.index
    index: Number = words.index(word.words[0])
    for each in word.words[1:]:
        index = choose(word.is_word(each), words.index(each), index)
    return index

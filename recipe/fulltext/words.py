"""The words of a note or of a query, as the index holds them."""

from collections.abc import Iterable

from recipe.text.fold import fold
from recipe.text.note import Note, Span
from recipe.text.words import INDEX_WORD

STOPS = ".;!?"  # kept as words, so that a phrase does not run across two sentences
BLANK = "_"  # stands for a word that does not count

_ENDINGS = {  # singular, plural
    "en": [("", "s"), ("y", "ies"), ("sis", "ses"), *((end, end + "es") for end in ("ss", "us", "sh", "ch", "x"))],
    "fr": [("", "s"), ("al", "aux"), *((end, end + "x") for end in ("au", "eu", "ou"))],
}
_SHORTEST_SINGULAR = {"en": 3, "fr": 4}
_NOT_PLURALS = frozenset({"aids", "ards", "news", "sars", "cours"})


class Words:
    def __init__(self, text: str) -> None:
        self.note = note = Note(text)
        self.folded = note.folded.decode("latin-1").replace("\n\n", ";\n").replace("\n \n", ";\n ")
        self.matches = list(INDEX_WORD.finditer(self.folded))
        self.words: list[str] = [match[0] for match in self.matches]
        if "œ" in text or "Œ" in text:  # which folds to one letter
            for place, match in enumerate(self.matches):
                if "œ" in (written := note.tidy[match.start() : match.end()].lower()):
                    self.words[place] = fold(written.replace("œ", "oe"))

    def span(self, first: int, last: int) -> Span:
        """Where these words, and those between them, are in the untouched text."""
        return self.note.original(self.matches[first].start(), self.matches[last].end())

    def blanked(self, places: Iterable[int]) -> list[str]:
        words = self.words.copy()
        for place in places:
            words[place] = BLANK
        return words


def typed_words(term: str) -> list[str]:
    return " ".join(Words(term).words).strip(STOPS + " ").split()


def other_numbers(word: str, language: str) -> list[str]:
    """What the word's plural or singular could be. The index says which of them exist."""
    pairs = [(word, word.removesuffix(one) + many) for one, many in _ENDINGS[language] if word.endswith(one)]
    pairs += [(word.removesuffix(many) + one, word) for one, many in _ENDINGS[language] if word.endswith(many)]
    return [
        plural if singular == word else singular
        for singular, plural in pairs
        if len(singular) >= _SHORTEST_SINGULAR[language]
        and singular.isalpha()
        and plural not in _NOT_PLURALS
        and not plural.endswith("ss")
    ]

"""The words of a note or of a query, as the index holds them."""

from collections.abc import Iterable

from recipe.core.language import language_for
from recipe.text.fold import fold
from recipe.text.note import Note, Span
from recipe.text.words import INDEX_WORD

STOPS = ".;!?"  # kept as words, so that a phrase does not run across two sentences
BLANK = "_"  # stands for a word that does not count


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
    rules = language_for(language).search_plurals
    pairs = [(word, word.removesuffix(one) + many) for one, many in rules.endings if word.endswith(one)]
    pairs += [(word.removesuffix(many) + one, word) for one, many in rules.endings if word.endswith(many)]
    return [
        plural if singular == word else singular
        for singular, plural in pairs
        if len(singular) >= rules.shortest_singular
        and singular.isalpha()
        and plural not in rules.not_plurals
        and not plural.endswith("ss")
    ]

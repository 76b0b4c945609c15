"""How a language inflects its words, and which of them look alike. All is folded."""

from dataclasses import dataclass, field

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class WordForms:
    plurals: dict[str, str] = field(default_factory=dict)  # by a term's ending, and the longest wins: {"y": "ies"}
    inflected_letters: int = 2  # a spelling that differs in so many last letters is another form, and no slip
    suffixes: str = NOTHING  # a pattern for the endings that add length to a word and do not tell it from others
    lookalikes: frozenset[str] = frozenset()  # parts of real words that are one edit apart: "ileo/ilio"
    opposites: frozenset[str] = frozenset()  # parts of words that are never synonyms: "hyper/hypo"
    opposite_prefixes: frozenset[str] = frozenset()  # the same, when the rest is equal: "pre/post"
    negating_prefixes: frozenset[str] = frozenset()
    conjunctions: frozenset[str] = frozenset()  # join the modifiers of one noun: "brain and liver metastases"
    head_first: bool = False  # modifiers follow their noun
    not_modifiers: frozenset[str] = frozenset()  # begin another phrase, so that no noun is shared across them
    determiners: frozenset[str] = frozenset()  # make the next word a noun by itself: "in the colon and prostate cancer"
    title_fillers: frozenset[str] = frozenset()  # make no difference to a section's title
    before_references: str = NOTHING  # a pattern; after it a title is only referred to: "see" DIAGNOSIS


@dataclass(frozen=True, eq=False, kw_only=True)
class SearchPlurals:
    """For `recipe search`, which also goes from a plural to its singular, and keeps the forms that notes hold."""

    endings: tuple[tuple[str, str], ...] = ()  # singular, plural
    shortest_singular: int = 4
    not_plurals: frozenset[str] = frozenset()

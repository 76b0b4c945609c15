"""The words that people type in recipes, queries, tables, gold files and answers.

A set holds words in lower case, without accents. A `str` is a pattern for such a word.
"""

from dataclasses import dataclass, field

from recipe.core.wording.notation import NOTHING


@dataclass(frozen=True, eq=False, kw_only=True)
class TypedWording:
    present: frozenset[str] = frozenset()  # as good as the language's yes
    absent: frozenset[str] = frozenset()
    not_met: frozenset[str] = frozenset()
    positive: frozenset[str] = frozenset()
    negative: frozenset[str] = frozenset()
    equivocal: frozenset[str] = frozenset()
    unknown: frozenset[str] = frozenset()
    female: frozenset[str] = frozenset()
    male: frozenset[str] = frozenset()
    other_sex: frozenset[str] = frozenset()  # or none that is known
    death: frozenset[str] = frozenset()  # as the name of an event
    durations: dict[str, str] = field(default_factory=dict)  # each as typed, with "day", "week", "month" or "year"
    operators: dict[str, str] = field(default_factory=dict)  # of a query, each with "and", "or" or "not"

    # In the label of a prescription
    drug_forms: str = NOTHING  # where the drug's name ends: "tablet"
    salts: str = NOTHING  # notes leave these out: metoprolol "succinate"
    minerals: str = NOTHING  # after one of these the salt is the drug: "magnesium" sulfate

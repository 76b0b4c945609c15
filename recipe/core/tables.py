"""The tables that the stages hand to each other, and that a run stores."""

import pyarrow as pa

TEXT_FACTS = "length(text) AS characters, note_hash(note_date, date_order, text) AS content_hash"
TEXT_FACT_COLUMNS = pa.schema({"characters": pa.int64(), "content_hash": pa.string()})
NOTE_FACTS = f"person_id, note_id, note_date, note_type, {TEXT_FACTS}"
"""All that `note_index` takes from a note."""

QUALIFIERS = ("negated", "family", "uncertain", "historical")

_PERSON = pa.field("person_id", pa.string(), nullable=False)
_QUESTION = pa.field("question", pa.string(), nullable=False)

MENTIONS = pa.schema(
    [
        _PERSON,
        pa.field("note_id", pa.string(), nullable=False),
        pa.field("note_date", pa.date32()),
        pa.field("start", pa.int32(), nullable=False),  # in characters of the note's text
        pa.field("end", pa.int32(), nullable=False),
        _QUESTION,
        pa.field("value", pa.string()),  # the answer that it offers
        pa.field("date", pa.string()),  # that its note gives it: 2020-03-12, 2020-03 or 2020
        *(pa.field(qualifier, pa.bool_()) for qualifier in QUALIFIERS),
        pa.field("set_aside", pa.string()),  # why it does not count
        pa.field("score", pa.float64()),  # from 0 to 1, where a model has scored it
    ]
)
"""A place in a note that bears on a question."""

RESULTS = pa.schema(
    [
        _PERSON,
        _QUESTION,
        pa.field("value", pa.string(), nullable=False),
        pa.field("source", pa.string(), nullable=False),  # text, table, both or review
        pa.field("confidence", pa.float64()),
        pa.field("note_id", pa.string()),  # with start and end, the best evidence
        pa.field("start", pa.int32()),
        pa.field("end", pa.int32()),
    ]
)
"""A patient's answer to a question. `text_results` has the same columns, and owes nothing to tables or reviews."""

SERIES = pa.schema(
    [
        _PERSON,
        _QUESTION,
        pa.field("value", pa.string(), nullable=False),
        pa.field("comparator", pa.string()),  # of a value that is only a bound, such as the < of "<0.1"
        pa.field("date", pa.string()),  # when it held: 2020-03-12, 2020-03 or 2020
        pa.field("side", pa.string()),
        pa.field("specimen", pa.string()),  # its label in the report, such as B
        pa.field("specimen_type", pa.string()),
        pa.field("note_id", pa.string()),  # with start and end, the first place that gives it
        pa.field("start", pa.int32()),
        pa.field("end", pa.int32()),
    ]
)
"""One of the values that a patient has had. A kind that keeps them leaves them in `series`."""

VOTES = pa.schema(
    [
        _PERSON,
        _QUESTION,
        pa.field("value", pa.string()),  # the answer voted on, which a mention need not repeat
        pa.field("note_id", pa.string()),  # with start and end, the mention; without them, it is about the patient
        pa.field("start", pa.int32()),
        pa.field("end", pa.int32()),
        pa.field("label", pa.bool_()),  # whether that answer is right; by default it is
        pa.field("weight", pa.float32()),  # from 0 to 1, the default
    ]
)
"""What a source of labels says of a patient or of a mention."""

REVIEWED = pa.schema(
    [
        _PERSON,
        pa.field("name", pa.string()),  # of the question
        pa.field("date", pa.string()),  # empty, unless the question has many values
        pa.field("value", pa.string()),  # yes or no for a date
        pa.field("note_ids", pa.list_(pa.string())),  # those that the reviewer was shown
    ]
)
"""The reviewers' answers that hold. A run always has this table, as `reviewed`."""


def mention_schema(question_column: str = "question", **own_columns: pa.DataType) -> pa.Schema:
    """MENTIONS as a kind stores them: under its own word for a question, and with any columns of its own.

    >>> mention_schema("criterion", term=pa.string()).names[5::9]
    ['criterion', 'term']
    """
    types = {question_column if field.name == "question" else field.name: field.type for field in MENTIONS}
    return pa.schema(types | own_columns)

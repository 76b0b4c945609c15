"""The common schema: what every source becomes, whatever the hospital's export looks like."""

import pyarrow as pa

NOTES = pa.schema(
    [
        pa.field("person_id", pa.string(), nullable=False),
        pa.field("note_id", pa.string(), nullable=False),
        pa.field("text", pa.string(), nullable=False),
        pa.field("note_date", pa.date32()),
        pa.field("note_type", pa.string()),
        pa.field("date_order", pa.string(), nullable=False),  # dmy or mdy, for the dates inside this note's text
    ]
)

NOTES_WITH_TIMES = pa.schema(
    [
        *NOTES,
        pa.field("modified", pa.string()),  # the cell as text; null where a note must be read each time
        pa.field("source_name", pa.string()),
        pa.field("part_name", pa.string()),  # its file or table. A file's name can hold a patient's id
    ]
)
LISTED_NOTES = pa.schema([field.with_nullable(True) for field in NOTES_WITH_TIMES if field.name != "text"])

# Dates below are ISO text at the precision written: 2020-03-12, 2020-03 or 2020.
EVENTS = pa.schema(
    [
        pa.field("person_id", pa.string(), nullable=False),
        pa.field("event_type", pa.string(), nullable=False),
        pa.field("event_date", pa.string(), nullable=False),
        pa.field("code", pa.string()),
        pa.field("value", pa.string()),
        pa.field("unit", pa.string()),
        pa.field("aliases", pa.string()),  # every spelling of the code, one to a line: E11.9, system|E11.9
        pa.field("normal_low", pa.string()),  # in the unit of the value
        pa.field("normal_high", pa.string()),
        pa.field("normal_range", pa.string()),  # both in one cell: 10-35, < 35
    ]
)

PERSONS = pa.schema(
    [
        pa.field("person_id", pa.string(), nullable=False),
        pa.field("birth_date", pa.string()),
        pa.field("sex", pa.string()),
    ]
)

PATIENT_LIST = pa.schema([pa.field("person_id", pa.string(), nullable=False)])

ANSWER_CELLS = pa.schema(
    {
        "person_id": pa.string(),
        "name": pa.string(),  # of a variable or a criterion
        "cell": pa.string(),  # as it is written
        "place": pa.string(),  # where a user finds it
    }
)

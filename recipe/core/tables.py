"""The tables that the stages hand to each other, and that a run stores."""

NOTE_FACTS = """person_id, note_id, note_date, note_type, length(text) AS characters,
    note_hash(note_date, date_order, text) AS content_hash"""
"""All that `note_index` takes from a note."""

"""Matching the ids of a table of answers to the notes'. A spreadsheet turns 00123 into 123."""

SPELLINGS = """
SELECT g.person_id AS given,
    CASE WHEN bool_or(g.person_id = p.person_id) THEN g.person_id
        WHEN count(DISTINCT p.person_id) = 1 THEN min(p.person_id) END AS in_notes
FROM (SELECT DISTINCT person_id FROM {given}) g JOIN {patients} p ON plain_id(g.person_id) = plain_id(p.person_id)
GROUP BY g.person_id"""
"""Each id of the table `given` that fits one of `patients`. `in_notes` is null where it fits several."""


def ambiguous_ids(count: int, table: str) -> str:
    return (
        f"{count:,} ids of {table} each fit several patients, who differ only by leading zeros or letter case. "
        "Write them as the notes do."
    )

"""What the mapping step says of a row, by problem code."""

from recipe_adapters.rows import MAX_CELL_BYTES

ORDERS = {"dmy": "day-month-year", "mdy": "month-day-year"}
MESSAGES = {
    "empty-text": "the note has no text, so it is set aside.",
    "empty-date": "the event has no date, so it is set aside.",
    "no-date-in-text": "date_pattern finds no date in the text, so the row is set aside. Check the pattern.",
    "missing-value": "{field} is empty, so the row is set aside. Fill it in, or remove the row.",
    "rounded-id": "an id shaped {shape} has lost digits, so the row is set aside. Export ids as text.",
    "note-too-long": f"the note is over {MAX_CELL_BYTES:,} bytes, so it is set aside. Split it.",
    "unreadable-date": "a value shaped {shape} is not a {order} date, so {outcome}. Write it like 2020-03-12.",
    "swapped-date": (
        "a value shaped {shape} is not a {order} date, so {outcome}. "
        "Day and month look swapped: check this source's date_order."
    ),
    "partial-date": "a value shaped {shape} has no day, so {outcome}. Give the day if it is known.",
    "placeholder-date": "a date such as 1900-01-01 or 9999-12-31 stands for none, so {outcome}.",
    "implausible-date": "many dates are after next year. They are kept, as those of an export that shifts its dates.",
    "ambiguous-day-number": (
        "a date shaped {shape} is a number of days, which Excel counts from 1900 and SAS from 1960, and the site's "
        "other dates do not tell which. Set this source's `date_origin`: excel, sas or unix."
    ),
    "wrong-language": (
        "the note is in {other_language} and the recipe reads only {language} at this site, so it is set aside. "
        "Check the site's `language`, or run such notes as a site of their own."
    ),
    "other-language": "the note is in {other_language}, and is read so. Check that the recipe has terms for it.",
    "no-timezone": (
        "a time has a zone and the site has none, so its day is kept as written. For a time in UTC (Z or +00:00) "
        "near midnight, that can be the wrong day. Set the site's timezone, such as Europe/Paris."
    ),
    "midnight-in-utc": (
        "the times are all on the hour, late in the day in UTC: they are the next day's midnight in another zone. "
        "Set the site's timezone, such as Europe/Paris, or UTC to keep the days as written."
    ),
    "ambiguous-number": (
        "a value shaped {shape} may have a decimal mark or a thousands mark. It is kept as written; "
        "export numbers with a decimal point and no grouping."
    ),
}

# A guess at any of these would change results, however few the rows.
ERRORS = {"ambiguous-day-number", "duplicate-part", "duplicate-version", "midnight-in-utc"}

import json
from datetime import date
from pathlib import Path

import pytest

from recipe.text.dates import find_dates

CASES = [json.loads(line) for line in Path(__file__).with_name("spellings.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_hard_spelling(case):
    text = case["text"]
    found = find_dates(text, case["lang"], date.fromisoformat(case["note_date"]))
    assert [{"text": text[each.start : each.end], "value": each.value} for each in found] == case["expected"]

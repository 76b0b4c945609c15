import csv
import json
import re
from collections import Counter, defaultdict
from datetime import date, datetime
from types import SimpleNamespace

import pyarrow.parquet as pq
import pytest
import yaml

from recipe.synthetic import exports, write_hospitals

PATIENTS = 400


def read_rows(path):
    if path.suffix == ".parquet":
        return pq.read_table(path).to_pylist()
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    encoding, delimiter = ("cp1252", ";") if path.parent.name == "nord" else ("utf-8", ",")
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def read_source(folder, source):
    """Read an export through its site file, as the common schema."""
    names = {theirs: ours for ours, theirs in source.get("columns", {}).items()}
    for raw in read_rows(folder / source["source"]):
        row = {"event_type": source.get("event_type")} | {names.get(key, key): value for key, value in raw.items()}
        for key in {"note_date", "event_date"} & row.keys():
            row[key] = datetime.strptime(str(row[key]), "%d/%m/%Y" if folder.name == "nord" else "%Y-%m-%d").date()
        yield SimpleNamespace(**row)


@pytest.fixture(scope="module")
def site_files(tmp_path_factory):
    return {path.parent.name: path for path in write_hospitals(tmp_path_factory.mktemp("demo"), PATIENTS)}


@pytest.fixture(scope="module", params=["nord", "centre", "sud"])
def site(request, site_files):
    folder = site_files[request.param].parent
    settings = yaml.safe_load(site_files[request.param].read_text(encoding="utf-8"))
    notes = {note.note_id: note for note in read_source(folder, settings["notes"])}
    mentions = [SimpleNamespace(**row) for row in read_rows(folder / "truth/mentions.csv")]
    for mention in mentions:
        mention.note, mention.start, mention.end = notes[mention.note_id], int(mention.start), int(mention.end)
        mention.words = mention.note.text[mention.start : mention.end].lower()
    return SimpleNamespace(
        settings=settings,
        notes=list(notes.values()),
        mentions=mentions,
        events=[event for source in settings["events"] for event in read_source(folder, source)],
        gold=[SimpleNamespace(**row) for row in read_rows(folder / "truth/gold.csv")],
    )


def labels_at(site, pattern):
    """The true labels of the places where the pattern ends; None where no true mention starts."""
    starts = {(mention.note_id, mention.start): mention.event_type for mention in site.mentions}
    return {
        starts.get((note.note_id, found.end()))
        for note in site.notes
        for found in re.finditer(pattern, note.text, re.IGNORECASE)
    }


def test_the_seed_decides_every_byte(tmp_path):
    def contents(name, seed):
        write_hospitals(tmp_path / name, 20, seed)
        return [path.read_bytes() for path in sorted((tmp_path / name).rglob("*.*"))]

    assert contents("first", 1) == contents("again", 1) != contents("other", 2)


def test_parquet_written_in_groups_loses_no_row(tmp_path, monkeypatch):
    write_hospitals(tmp_path / "whole", 20)
    monkeypatch.setattr(exports, "PARQUET_GROUP_ROWS", 7)
    write_hospitals(tmp_path / "groups", 20)
    assert read_rows(tmp_path / "groups/sud/documents.parquet") == read_rows(tmp_path / "whole/sud/documents.parquet")


def test_no_patients_is_refused(tmp_path):
    with pytest.raises(ValueError, match="at least 1"):
        write_hospitals(tmp_path, 0)


def test_notes_are_compact_distinct_and_fully_expanded(site):
    assert set(Counter(note.person_id for note in site.notes).values()) == {2, 3, 4}
    assert 700 < sum(len(note.text) for note in site.notes) / PATIENTS < 1250
    assert len({note.text for note in site.notes}) == len(site.notes)
    assert not any(re.search(r"[][{}<>|⟦¦]|\.\.", note.text) for note in site.notes)


def test_a_third_of_biopsies_and_most_surgeries_are_in_house(site):
    in_table = Counter(event.event_type for event in site.events)
    in_notes = Counter(row.event_type for row in site.gold if row.event_date)
    assert 0.24 < in_table["biopsy"] / in_notes["biopsy"] < 0.38
    assert in_table["surgery"] / in_notes["surgery"] > 0.7
    for source in site.settings["events"]:
        if source.get("complete"):
            assert in_table[source["event_type"]] == in_notes[source["event_type"]]


def test_offsets_hold_the_true_date(site):
    for mention in site.mentions:
        assert mention.event_date <= mention.note.note_date.isoformat()
        if re.fullmatch(
            r"(avant-)?hier|ce jour|aujourd'hui|le (lendemain|jour même|même jour)|il y a .*", mention.words
        ):
            continue
        assert re.fullmatch(r"[\d/.-]+|(\d+ |1er )?[a-zéû]+\.?( \d{4})?", mention.words)
        year, *month_and_day = map(int, mention.event_date.split("-"))
        numbers = set(map(int, re.findall(r"\d+", mention.words)))
        assert numbers and numbers <= {year, year % 100, *month_and_day}


def test_gold_is_the_finest_form_of_each_mention(site):
    gold = defaultdict(set)
    for row in site.gold:
        gold[row.person_id, row.event_type].add(row.event_date)
    assert len(gold) == 2 * PATIENTS
    written = defaultdict(set)
    for mention in site.mentions:
        written[mention.person_id, mention.event_type].add(mention.event_date)
    for key, values in gold.items():
        assert values <= written[key] if written[key] else values == {""}
        assert all(sum(value.startswith(vague) for value in values) == 1 for vague in written[key])
    assert any(len(values) > 1 for (_, event_type), values in gold.items() if event_type == "biopsy")
    assert {len(row.event_date) for row in site.gold} >= {0, 7, 10}


@pytest.mark.parametrize(
    ("pattern", "label"),
    [
        pytest.param(r"scopie[a-zé ]* (le|du) (?=\d[^\n]{4,50}lésion dont)", "biopsy", id="implicit biopsy"),
        pytest.param(r"(biopsie-exérèse|exérèse-biopsie) [a-z ]+ le (?=\d)", "surgery", id="surgery called a biopsy"),
        pytest.param(r"pièce (opératoire|d'exérèse|de résection) du ", "surgery", id="pathology of the specimen"),
        pytest.param(r"(résultat|compte rendu) (reçu|rendu|validé) le ", None, id="date of the result"),
        pytest.param(r"biopsie (prévue|programmée|à réaliser) le ", None, id="planned"),
        pytest.param(r"(biopsie du|prévue le) (?=[^(\n]{5,20}(annulée|reportée))", None, id="cancelled"),
        pytest.param(r"(mère|sœur|tante|fille|cousine) a (été \w+|eu une [\w ]{5,25}?) (le|en) ", None, id="relative"),
        pytest.param(r"biopsi[^.\n]{0,25} (?=le (jour même|même jour))", "biopsy", id="same day"),
        pytest.param(r"(opérée?|au bloc) (?=le lendemain)", "surgery", id="next day"),
        pytest.param(r"TA (?=1[12]/0?[6-9])", None, id="blood pressure"),
        pytest.param(r"N\+ (?=\d/\d)", None, id="node count"),
        pytest.param(r"(antécédent|ATCD) de ca[^.\n]+ opéré le ", "surgery", id="second cancer"),
    ],
)
def test_hard_wording_is_present_with_its_true_label(site, pattern, label):
    assert labels_at(site, pattern) == {label}


def test_typos_and_missing_years_are_present(site):
    assert any(re.search(r"bi(posie|ospie|opise|psie|osie|opie|oopsie|oppsie)", note.text) for note in site.notes)
    assert any(re.fullmatch(r"\d\d/\d\d|\d+ [a-zéû]+", mention.words) for mention in site.mentions)


def test_a_pasted_hier_keeps_the_day_of_its_first_note(site):
    ages = {(m.note.note_date - date.fromisoformat(m.event_date)).days for m in site.mentions if m.words == "hier"}
    assert min(ages) == 1 < max(ages)


def test_most_table_dates_are_right_and_some_are_shifted_or_swapped(site):
    true_days = defaultdict(list)
    for row in site.gold:
        if len(row.event_date) == 10:
            true_days[row.person_id, row.event_type].append(date.fromisoformat(row.event_date))
    pairs = [(event.event_date, day) for event in site.events for day in true_days[event.person_id, event.event_type]]
    acts = [event for event in site.events if event.event_type != "death"]
    assert 0.8 < sum(recorded == day for recorded, day in pairs) / len(acts) < 0.97
    assert any(0 < abs((recorded - day).days) < 7 for recorded, day in pairs)
    assert any(recorded != day and (recorded.day, recorded.month) == (day.month, day.day) for recorded, day in pairs)

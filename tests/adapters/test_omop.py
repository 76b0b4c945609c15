import pytest

from recipe_adapters.columns import Columns
from recipe_adapters.sources.parts import Parts

CDM = {
    "cdm/condition_occurrence.csv": "person_id,condition_concept_id,condition_start_date,condition_source_value\n"
    "1,201826.0,2020-01-01,250.00\n2,2501234,2020-01-02,C50\n",
    "cdm/measurement/0.csv": "person_id,measurement_concept_id,measurement_date,value_as_number,unit_source_value\n"
    "1,3004410,2020-01-03,6.5,%\n",
    "cdm/DEATH.csv": "person_id,death_date,cause_source_value\n2,2021-01-01,C50\n",
    "cdm/person.csv": "person_id,gender_concept_id,year_of_birth,month_of_birth\n1,8532,1961,4\n2,0,1950,\n",
}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", ["1 condition", "2 condition", "1 measurement 6.5", "2 death"]),
        ("domains: death", ["2 death"]),
        ("codes: {diabetes: 250*, cancer: C*, died: death}", ["1 diabetes", "2 cancer", "2 died"]),
        ("concepts: {diabetes: 201826, hba1c: 3004410}", ["1 diabetes", "1 hba1c 6.5"]),
    ],
)
def test_omop_events(read, keys, expected):
    found = read(CDM, f"events: {{source: cdm, format: omop, {keys}}}", "events")
    assert ["{person_id} {event_type} {value}".format(**row).removesuffix(" None") for row in found.rows] == expected
    assert found.problems == []


def test_omop_persons_keep_their_precision(read):
    found = read(CDM, "persons: {source: cdm, format: omop}", "persons")
    assert [(row["birth_date"], row["sex"]) for row in found.rows] == [("1961-04", "female"), ("1950", None)]


def test_omop_missing_table(read):
    assert read(CDM, "notes: {source: cdm, format: omop}").codes == [("missing-table", "error")]
    found = read(CDM, "events: {source: cdm, format: omop, domains: [drug, death]}", "events")
    assert found.codes == [("missing-table", "error")]


MEASUREMENT = "person_id,measurement_concept_id,measurement_date"
ONE_ROW = f"{MEASUREMENT}\n1,0,2020-01-01\n"
EVENTS = "events: {source: cdm, format: omop}"
ATHENA = (
    "concept_id\tconcept_name\tvocabulary_id\tconcept_code\n"
    '1\t"testdrug\tRxNorm\t1\n9631\tpicomole per deciliter\tUCUM\tpmol/dL\n77\tEquivocal\tLOINC\tLA1\n'
)


@pytest.mark.parametrize(
    ("cells", "value", "unit"),
    [
        ({"value_as_number": "6.5", "operator_concept_id": "4171756"}, "<6.5", None),
        ({"value_as_number": "6.5", "operator_concept_id": "4171755.0"}, ">=6.5", None),
        ({"value_as_number": "6.5", "operator_concept_id": "4172703"}, "6.5", None),
        ({"value_as_number": "6.5", "operator_concept_id": "0", "value_source_value": "> 6.5"}, ">6.5", None),
        ({"value_source_value": "<6.5", "operator_concept_id": "4171756"}, "<6.5", None),
        ({"value_as_number": "6.5", "operator_concept_id": "5"}, "concept|5 6.5", None),
        ({"value_as_number": "70", "unit_concept_id": "8749"}, "70", "umol/L"),
        ({"value_as_number": "70", "unit_concept_id": "8749", "unit_source_value": "mg/dL"}, "70", "umol/L"),
        ({"value_as_number": "70", "unit_concept_id": "0", "unit_source_value": "U/L"}, "70", "U/L"),
        ({"value_as_number": "70", "unit_concept_id": "9631"}, "70", "pmol/dL"),
        ({"value_as_number": "70", "unit_concept_id": "5"}, "70", "concept|5"),
        ({"value_as_concept_id": "9189"}, "Negative", None),
        ({"value_as_concept_id": "77"}, "Equivocal", None),
        ({"value_as_concept_id": "5"}, "concept|5", None),
        ({"value_as_concept_id": "0", "unit_concept_id": "0"}, None, None),
    ],
)
def test_results(read, cells, value, unit):
    table = f"{MEASUREMENT},{','.join(cells)}\n1,0,2020-01-01,{','.join(cells.values())}\n"
    found = read({"cdm/measurement.csv": table, "cdm/CONCEPT.csv": ATHENA}, EVENTS, "events")
    assert ([(row["value"], row["unit"]) for row in found.rows], found.problems) == ([(value, unit)], [])


@pytest.mark.parametrize(
    "name",
    [
        "measurement_part1.csv",
        "measurement-2020 (1).csv",
        "omop_measurement.csv",
        "MeasurementPart2.CSV",
        "Measurements.csv",
        "site.measurement.tsv",
        "north_measurement_labs.csv",
        "measurement_parts/person_id=1/0.csv",
    ],
)
def test_names_of_a_table(read, name):
    others = {"cdm/observation_period_1.csv": "person_id\n1\n", "cdm/drug_era.csv": "a\n", "cdm/measurement.sql": "a"}
    found = read({f"cdm/{name}": ONE_ROW} | others, EVENTS, "events")
    assert (found.counts.used, found.problems) == (1, [])


@pytest.mark.parametrize("name", ["measurement_old.csv", "measurement - Copy.csv", "measurement.csv.zip"])
def test_a_file_that_is_passed_over_is_told(read, name):
    files = CDM | {f"cdm/{name}": ONE_ROW}
    without = {name: content for name, content in files.items() if name != "cdm/measurement/0.csv"}
    assert read(without, EVENTS, "events").codes == [("unread-table", "error")]
    found = read(files, EVENTS, "events")
    assert (found.counts.used, found.codes) == (4, [("unread-file", "warning")])


def test_the_tables_read_and_absent_are_known(read):
    site = read(CDM, EVENTS, "events").reading.site
    parts = Parts(site, site.events[0], Columns({}, frozenset()), print)
    parts.find()
    assert [table for table, is_there in parts.tables.items() if not is_there] == [
        "procedure_occurrence",
        "drug_exposure",
        "observation",
    ]


def test_a_note_is_joined_from_its_parts_and_known_by_its_title_or_class(read):
    header = "person_id,note_id,note_text,note_source_value,note_title,note_class_concept_id,line\n"
    files = {"cdm/note.csv": header + "1,a,diabetes,CR,Letter,44814637,2\n1,a,no history of,CR,Letter,44814637,1\n"}
    for value in ("CR", "letter", "44814637"):
        found = read(
            files, f"notes: {{source: cdm, format: omop, columns: {{part: line}}, where: {{note_type: {value}}}}}"
        )
        assert [row["text"].split() for row in found.rows] == [["no", "history", "of", "diabetes"]]

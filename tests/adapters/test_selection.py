import pytest

from recipe_adapters.errors import ConfigError
from recipe_adapters.reading import Reading
from recipe_adapters.site import load_site

ACTS = "person_id,code,event_date,ETAT\n1,QEHA001,2020-01-01,ok\n2,c50.9,2020-01-02,OK\n"
ACTS += "3,ZZ,SECRET,ok\n4,C50,2020-01-04,annulé\n"


def events(read, keys, content=ACTS, top=""):
    settings = "\n  ".join([f"{top}events:", "source: e.csv", *keys])
    return read({"e.csv": content}, settings, "events")


def pairs(found, field="event_type"):
    return [(row["person_id"], row[field]) for row in found.rows]


def test_codes_and_filters_set_rows_aside_without_fault(read):
    found = events(read, ["codes: {biopsy: QEHA001, cancer: [C50*]}", "where: {etat: ok}"])
    assert pairs(found) == [("1", "biopsy"), ("2", "cancer")]
    assert (found.counts.read, found.counts.reasons, found.problems) == (4, {"filtered-out": 1, "unmapped-code": 1}, [])
    assert dict(found.reading.common_values()["events"]["code"]) == {"QEHA001": 1, "c50.9": 1, "ZZ": 1, "C50": 1}


def test_a_code_under_two_types_gives_both(read, tmp_path):
    found = events(read, ["codes: {cancer: C*}", "where_not: {ETAT: annul*}"])
    assert pairs(found) == [("2", "cancer")]
    site = tmp_path / "site.yaml"
    site.write_text(site.read_text().replace("C*", "C*, breast: C50*"))
    reading = Reading(load_site(site))
    assert [row["event_type"] for batch in reading.events() for row in batch.to_pylist()] == ["breast", "cancer"]
    assert reading.counts["events"].read == 4


def test_what_matches_nothing_is_told_with_its_line(read):
    found = events(read, ["where_not: {person_id: [3, SECRET]}", "codes:", "  biopsy:", "  - QEHA001", "  - QEHX*"])
    told = [(problem.code, problem.place[-7:].strip(), problem.message.split(". ")[0]) for problem in found.problems]
    assert told == [
        ("unmatched-filter", "line 6", "events.where_not.person_id: no row matches value 2"),
        ("unmatched-code", "line 10", "events.codes.biopsy: no row matches QEHX*"),
    ]


def test_a_filter_on_a_missing_column(read):
    (problem,) = events(read, ["event_type: a", "where: {ETATS: ok}"]).problems
    assert str(problem).endswith('line 7: events.where names "ETATS", which e.csv does not have. Did you mean "ETAT"?')


def test_a_narrow_filter_hides_no_bad_rows(read):
    found = events(read, ["codes: {a: ZZ}"], ACTS + "5,other,2020-01-01,ok\n" * 500)
    assert ("too-many-bad-rows", "error") in found.codes


def test_constants(read):
    found = events(read, ["constants: {event_type: a, unit: mm}", "where: {code: QEH*}"])
    assert [(row["event_type"], row["unit"]) for row in found.rows] == [("a", "mm")]


def test_ids_are_cleaned_only_on_request(read):
    ids = ["00123", "123.0", "ipp-0123", "000", "ab1"]
    content = "person_id,event_date\n" + "".join(f"{person},2020-01-01\n" for person in ids)
    assert [row["person_id"] for row in events(read, ["event_type: a"], content).rows] == ids
    top = "clean_ids: {prefix: IPP-, point_zero: yes, leading_zeros: yes, case: yes}\n"
    cleaned = events(read, ["event_type: a"], content, top)
    assert [row["person_id"] for row in cleaned.rows] == ["123", "123", "123", "0", "AB1"]


def test_date_format_and_timezone_of_a_source(read):
    content = "person_id,event_date\n1,200312\n2,550101\n3,2021-06-30T22:30:00Z\n4,12/03/2020\n"
    found = events(read, ["event_type: a", 'date_format: "%y%m%d"', "timezone: Europe/Paris"], content)
    assert pairs(found, "event_date") == [("1", "2020-03-12"), ("2", "1955-01-01"), ("3", "2021-07-01")]
    assert found.codes == [("unreadable-date", "warning")]


def test_a_utc_time_without_a_timezone_may_be_the_wrong_day(read):
    (problem,) = events(read, ["event_type: a"], "person_id,event_date\n1,2021-06-30T22:30:00Z\n").problems
    assert "near midnight, that can be the wrong day" in problem.message


def test_date_from_a_pattern(read):
    reports = ["Reçu le 14/03/2020. PRÉLEVÉ LE\xa0: 12/03/2020", "Prélevé le : 1er août 2019.", "SECRET"]
    reports += ["Prélevée le:2018-05-06 10:00", "Prélevé le : 31/02/2020"]
    content = "person_id,CR\n" + "".join(f"{i},{report}\n" for i, report in enumerate(reports))
    found = events(
        read, ["event_type: a", "columns: {text: CR}", r"date_pattern: Prélevé(e)? le\s*:\s*{date}"], content
    )
    assert pairs(found, "event_date") == [("0", "2020-03-12"), ("1", "2019-08-01"), ("3", "2018-05-06")]
    assert found.counts.reasons == {"no-date-in-text": 1, "unreadable-date": 1}


def test_a_pattern_that_would_backtrack_for_ever(read):
    found = events(read, ["event_type: a", "date_pattern: (a+)+b{date}"], "person_id,text\n1," + "a" * 10_000)
    assert found.counts.reasons == {"no-date-in-text": 1}


@pytest.mark.parametrize(
    ("key", "advice"),
    [
        ("date_pattern: Sampled on", "write {date} once"),
        ("date_pattern: (?<=on){date}", "no lookaround"),
        ("date_format: dd/mm/yyyy", "strptime"),
        ("codes: {a: C*9}", "only at the end"),
        ("concepts: {a: 1}", "format: omop"),
        ("constants: {colour: red}", "constants may set only"),
        ("table: t", "table goes with database"),
        ("database: postgresql://me:SECRET@host/db", "not the URL"),
        ("path_pattern: '{a}{b}'", "separator"),
    ],
)
def test_mistaken_keys(read, key, advice):
    with pytest.raises(ConfigError) as raised:
        events(read, [key])
    assert advice in str(raised.value)
    assert "SECRET" not in str(raised.value)

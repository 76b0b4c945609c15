import shutil

import pytest

from recipe_adapters.site import load_site
from recipe_adapters.terminology import Terminology, as_in_notes, is_concept


def name(number, text, language="ENG", source="SNOMEDCT_US", suppress="N"):
    return f"C{number:07}|{language}|P|L1|PF|S1|Y|A1||||{source}|PT|1|{text}|0|{suppress}||\n"


def relation(first, kind, second, source="SNOMEDCT_US", suppress="N"):
    return f"C{first:07}|A1|SCUI|{kind}|C{second:07}|A2|SCUI|isa|R1||{source}|{source}||N|{suppress}||\n"


UMLS = {
    "MRCONSO.RRF": name(1, "Procedure")
    + name(2, "Abdominal surgery (procedure)")
    + name(2, "Chirurgie abdominale", "FRE", "MSHFRE")
    + name(2, "Old name", suppress="O")
    + name(3, '"Open" colectomy')
    + name(4, "Hernia repair")
    + name(5, "Inguinal hernia repair")
    + name(6, "Gastrectomy", source="MSH"),
    "MRREL.RRF": relation(1, "CHD", 2)
    + relation(2, "PAR", 1)
    + relation(2, "CHD", 3)
    + relation(4, "PAR", 2)
    + relation(4, "CHD", 5)
    + relation(5, "CHD", 4)  # a cycle
    + relation(2, "CHD", 6, "MSH")
    + relation(3, "CHD", 1, suppress="O")
    + relation(3, "RO", 1),
}
OMOP = {
    "CONCEPT.csv": 'concept_id\tconcept_name\tstandard_concept\n1\t"testdrug\tC\n2\tNA\tS\n3\taspirin\tS\n'
    "4\tOld aspirin\t\n5\tOrphan\t\n",
    "concept_synonym.csv": "concept_id\tconcept_synonym_name\tlanguage_concept_id\n"
    "3\tASA\t4180186\n3\taspirine\t4180190\n",
    "Concept_Ancestor.CSV": "ancestor_concept_id\tdescendant_concept_id\n1\t1\n1\t2\n1\t3\n2\t3\n",
    "CONCEPT_RELATIONSHIP.csv": "concept_id_1\tconcept_id_2\trelationship_id\tinvalid_reason\n"
    "4\t2\tMaps to\t\n4\t1\tMaps to\tD\n4\t5\tIs a\t\n",
}


@pytest.fixture
def terminology(tmp_path):
    def make(files=UMLS | OMOP, settings="{umls: 'v[1]', omop: 'v[1]'}", language="en"):
        (tmp_path / "v[1]").mkdir(exist_ok=True)
        for file, content in files.items():
            (tmp_path / "v[1]" / file).write_bytes(content.encode() if isinstance(content, str) else content)
        site = f"site: a\nrecipe: r\nlanguage: {language}\ndate_order: dmy\nnotes: n.csv\nterminology: {settings}\n"
        (tmp_path / "site.yaml").write_text(site)
        return Terminology(load_site(tmp_path / "site.yaml"))

    return make


def test_is_concept():
    assert all(map(is_concept, ["C0027051", "c0027051", "4329847"]))
    assert not any(map(is_concept, ["C50", "hernia", "", "12.5", "²"]))


@pytest.mark.parametrize(
    ("written", "term"),
    [
        ("Angina (disorder)", "Angina"),
        ("[D]Chest pain, NOS", "Chest pain"),
        ("Diabète SAI", "Diabète"),
        ("Fracture (open)", "Fracture (open)"),
        ("Douleur de nos patients", "Douleur de nos patients"),
        ("HLA-B*57 *", "HLA-B 57"),
        ("CAD", "CAD"),
        ("MI", None),
        ("410.9", None),
        ("long " * 30, None),
    ],
)
def test_terms_are_made_fit_for_notes(written, term):
    assert as_in_notes(written) == term


def test_umls_descendants_less_the_excluded(terminology):
    expected = {"Abdominal surgery": "C0000002", '"Open" colectomy': "C0000003", "Gastrectomy": "C0000006"}
    assert terminology().terms(["c0000002"], ["C0000004"], "here") == (expected, [])


def test_umls_sources_and_language(terminology):
    terms, _ = terminology(settings="{umls: 'v[1]', umls_sources: snomedct_us}").terms(["C0000002"], [], "here")
    assert set(terms.values()) == {"C0000002", "C0000003", "C0000004", "C0000005"}
    assert terminology(language="fr").terms(["C0000002"], [], "here") == ({"Chirurgie abdominale": "C0000002"}, [])


def test_files_are_read_once(terminology, tmp_path):
    opened = terminology()
    first = opened.terms(["C0000004", "3"], [], "here")
    shutil.rmtree(tmp_path / "v[1]")
    assert opened.terms(["C0000004", "3"], [], "here") == first
    assert len(first[0]) == 4


def test_athena_is_unquoted_and_has_a_concept_named_na(terminology, tmp_path):
    from recipe_adapters.terminology_files import Omop

    assert terminology().terms(["1"], [], "here") == ({'"testdrug': "1", "aspirin": "3", "ASA": "3"}, [])
    assert {("1", '"testdrug'), ("2", "NA"), ("3", "aspirin")} <= set(
        Omop(tmp_path / "v[1]", "en").families(["1"])["1"]
    )


def test_omop_exclusions_mappings_and_language(terminology):
    assert terminology().terms(["1"], ["4"], "here") == ({'"testdrug': "1"}, [])
    assert terminology().terms(["4"], [], "here") == ({"Old aspirin": "4", "aspirin": "3", "ASA": "3"}, [])
    assert terminology(language="fr").terms(["1"], [], "here") == ({"aspirine": "3"}, [])
    terms, [problem] = terminology().terms(["5"], [], "here")
    assert (terms, problem.code, problem.severity) == ({"Orphan": "5"}, "no-hierarchy", "warning")


def test_a_database_export_has_commas_and_quotes(terminology):
    files = {file: text.replace("\t", ",") for file, text in OMOP.items()}
    files["CONCEPT.csv"] = '\ufeff"CONCEPT_ID","CONCEPT_NAME","STANDARD_CONCEPT"\r\n1,"Pain, ""sharp""",S\r\n2,x,""\r\n'
    assert terminology(files).terms(["1"], ["3"], "here")[0] == {'Pain, "sharp"': "1"}


@pytest.mark.parametrize(
    ("changes", "concepts", "excluded", "code", "cause"),
    [
        ({"settings": "{}"}, ["1"], [], "missing-terminology", "line 6: terminology.omop"),
        ({"settings": "{umls: nowhere}"}, ["C0000001"], [], "missing-terminology", "not a folder"),
        ({"files": OMOP}, ["C0000001"], [], "missing-terminology", "no MRCONSO.RRF"),
        ({"settings": "{umls: 'v[1]', umls_sources: SNOMEDCT}"}, ["C0000001"], [], "unknown-source", "SNOMEDCT_US"),
        ({}, ["hernia"], [], "bad-concept", 'here: "hernia"'),
        ({}, ["1"], ["C0000001"], "bad-concept", "same kind"),
        ({}, ["C0000002"], ["C0000099"], "unknown-concept", "here: C0000099"),
        ({}, ["9" * 30], [], "unknown-concept", "here: 999"),
        ({}, ["C0000003"], ["C0000002"], "no-terms", "leave nothing"),
        ({"language": "fr"}, ["C0000003"], [], "no-terms", "no French term"),
    ],
)
def test_mistakes_are_named(terminology, changes, concepts, excluded, code, cause):
    _, [problem] = terminology(**changes).terms(concepts, excluded, "here")
    assert (problem.code, problem.severity) == (code, "error")
    assert cause in str(problem)


@pytest.mark.parametrize("file", UMLS | OMOP)
@pytest.mark.parametrize("damage", [lambda data: data + b"1", lambda data: b"\xff\xfe" + data, lambda _: b"<html>"])
def test_a_damaged_file_is_named(terminology, file, damage):
    files = UMLS | OMOP
    _, [problem] = terminology(files | {file: damage(files[file].encode())}).terms(["C0000002", "1"], [], "here")
    assert problem.code == "damaged-terminology"
    assert file in problem.message

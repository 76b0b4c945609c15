import pytest

from recipe_adapters.sources.document_text import attachment_text
from tests.adapters.encoders import cda, cda_around, in_base64, pdf, rtf

CDA = "notes: {source: d, format: cda}"

BODY = """<structuredBody><component><section>
  <code code="1" displayName="Coded"/><title>Past
     history</title>
  <text>
    <paragraph>No <content styleCode="Bold">stroke</content><content revised="delete"> or asthma</content>, WBC
       4 10<sup>9</sup>/L<br/>Shows &lt;br&gt;<!-- hidden --></paragraph>
    <list><caption>Denies:</caption><item>fever</item><item><paragraph>cough</paragraph></item></list>
    <table><caption>Markers</caption><tbody><tr><td>ER</td><td><paragraph>+</paragraph></td></tr></tbody></table>
  </text>
  <entry><observation><text>Coded entry</text></observation></entry>
  <component><section><title>Plan</title><text>One
Two</text></section></component>
</section></component></structuredBody>"""
TEXT = (
    "Past history\nNo stroke, WBC 4 10^9/L\nShows <br>\n\nDenies:\n- fever\n- cough\nMarkers\nER\t+\n\nPlan\nOne\nTwo"
)


def texts(found):
    return {row["note_id"]: row["text"] for row in found.rows}


def test_the_header_gives_the_fields_and_the_sections_the_text(read):
    (row,) = read({"d/SECRET.xml": cda_around(BODY, person_id="007")}, CDA).rows
    assert (row["person_id"], row["note_id"], str(row["note_date"])) == ("007", "n", "2020-03-12")
    assert (row["note_type"], row["text"]) == ("11488-4", TEXT)
    assert attachment_text(cda_around(BODY).encode(), "text/xml", None) == TEXT


@pytest.mark.parametrize(
    ("declared", "saved"), [("ISO-8859-15", "iso8859-15"), ("ISO-8859-1", "utf-8"), ("UTF-16", "utf-16")]
)
def test_encodings(read, declared, saved):
    assert texts(read({"d/a.xml": cda("Cœur opéré").replace("UTF-8", declared).encode(saved)}, CDA)) == {
        "n": "Cœur opéré"
    }


@pytest.mark.parametrize("content", [pdf("Diabète"), rtf("Diabète"), "Diabète".encode("cp1252")], ids=range(3))
def test_a_body_that_is_an_attachment(read, content):
    body = f'<nonXMLBody><text representation="B64">{in_base64(content)}</text></nonXMLBody>'
    assert texts(read({"d/a.xml": cda_around(body)}, CDA)) == {"n": "Diabète"}


def test_an_empty_file_is_a_bad_row(read):
    assert read({"d/a.xml": cda("A"), "d/b.xml": ""}, CDA).counts.reasons == {"invalid-xml": 1}


def test_versions_and_replacements(read):
    version = '<setId root="1.2" extension="s"/><versionNumber value="{}"/>'
    replaces = '<relatedDocument typeCode="{}"><parentDocument><id extension="{}"/></parentDocument></relatedDocument>'
    documents = [
        cda("Tenth", note_id="a", header=version.format(10)),
        cda("Ninth", note_id="b", header=version.format(9)),
        cda("Replacement", note_id="c", header=replaces.format("RPLC", "d")),
        cda("Replaced", note_id="d"),
        cda("Addendum", note_id="e", header=replaces.format("APND", "c")),
    ]
    found = read({f"d/{number}.xml": document for number, document in enumerate(documents)}, CDA)
    assert texts(found) == {"s": "Tenth", "c": "Replacement", "e": "Addendum"}


@pytest.mark.parametrize("settings", [CDA, "notes: {source: d, path_pattern: '{person_id}'}"])
def test_what_is_set_aside(read, settings):
    entity = cda("SECRET").replace("?>", '?><!DOCTYPE ClinicalDocument [<!ENTITY a "b">]>')
    deep = cda("SECRET").replace("SECRET", "<content>" * 5000 + "</content>" * 5000)
    pointer = cda_around('<nonXMLBody><text><reference value="SECRET.pdf"/></text></nonXMLBody>')
    bad = [cda("SECRET")[:-30], entity, deep, pointer, "<Metadata>SECRET</Metadata>"]
    files = {f"d/SECRET{number}.xml": document for number, document in enumerate(bad)}
    found = read(files | {f"d/{number}.xml": cda("Fine", note_id=number) for number in range(9)}, settings)
    assert (found.counts.used, found.counts.reasons) == (9, {"invalid-xml": 3, "missing-document": 1, "other-xml": 1})


@pytest.mark.parametrize("source", ["d", "d/a.xml", "d/*.xml"])
def test_the_format_can_be_left_out(read, source):
    (row,) = read({"d/a.xml": cda("Pas de récidive")}, f"notes: {source}").rows
    assert row["text"].strip() == "Pas de récidive"


def test_a_manifest_beside_tables_is_no_note(read):
    result = read({"d/manifest.xml": "<files/>", "d/n.csv": "person_id,note_id,text\n1,1,RAS\n"}, "notes: d")
    assert (len(result.rows), result.codes) == (1, [("skipped-files", "warning")])

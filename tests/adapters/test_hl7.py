import base64
import gzip

import pytest

from recipe_adapters.markup import limits
from tests.adapters.encoders import cda, hl7_escapes, hl7_message, mdm, oru, pdf, rtf, segment

HL7 = "notes: {source: n.hl7, format: hl7}"


def obx(value, kind="TX", label="", status="F", **others):
    return segment("OBX", f2=kind, f3=label, f5=value, f11=status, **others)


def report(*results, number="r", status="F", **header):
    request = segment("OBR", f3=f"{number}^LAB", f4="11526-1^Pathology^LN", f7="202003121030", f25=status)
    return hl7_message("ORU^R01^ORU_R01", request, *results, **header)


def document(event, number, *results, parent="", sent="20240101", **fields):
    header = segment("TXA", f2="DS", f4="20200312", f12=number, f13=parent, **fields)
    return hl7_message(f"MDM^{event}", header, *results, sent=sent)


def texts(found):
    return {row["note_id"]: row["text"] for row in found.rows}


def test_a_report_and_a_document(read):
    found = read({"n.hl7": report(obx("Pas de"), obx(""), obx("récidive")) + mdm("A\nB", person_id="2")}, HL7)
    assert [(row["person_id"], row["note_id"], str(row["note_date"]), row["note_type"]) for row in found.rows] == [
        ("1", "r", "2020-03-12", "11526-1"),
        ("2", "n", "2020-03-12", "CN"),
    ]
    assert texts(found) == {"r": "Pas de\n\nrécidive", "n": "A\nB"}
    assert not found.problems


@pytest.mark.parametrize(
    "save",
    [
        lambda messages: "".join(messages).replace("\r", "\n").encode("utf-8-sig"),
        lambda messages: "\n".join(messages).replace("\r", "\r\n").encode("utf-16"),
        lambda messages: "".join(f"\x0b{message}\x1c\r" for message in messages).encode(),
        lambda messages: "".join(f"\x0b{message.strip()}\x1c" for message in messages).encode(),
        lambda messages: ("FHS|^~\\&|A\rBHS|^~\\&\r" + "".join(messages) + "BTS|2\rFTS|1\r\x1a").encode(),
        lambda messages: b"".join(message.encode("utf-8-sig") for message in messages),
        lambda messages: "".join(messages).replace("UNICODE UTF-8", "8859/15").encode("iso8859-15"),
        lambda messages: "".join(messages).replace("UNICODE UTF-8", "8859/1").encode(),
        lambda messages: "".join(messages).encode("cp1252"),
        lambda messages: "".join(messages).translate(str.maketrans("|^~\\&", "#$*!@")).encode(),
    ],
)
def test_files_as_engines_save_them(read, save):
    note = "Cœur : pas de métastase.\nÀ revoir"
    found = read({"n.hl7": save([oru(note, note_id="a"), mdm(note, note_id="b")])}, HL7)
    assert (texts(found), found.problems) == ({"a": note, "b": note}, [])


def test_by_extension_and_gzipped(read):
    found = read({"d/SECRET.hl7.gz": gzip.compress(oru("Text").encode()), "d/b.hl7": mdm("", note_id="b")}, "notes: d")
    assert texts(found) == {"n": "Text"}


def in_pieces(content, size):
    encoded = base64.b64encode(content).decode()
    return [encoded[start : start + size] for start in range(0, len(encoded), size)]


@pytest.mark.parametrize(
    ("results", "text"),
    [
        ([obx(r"One~Two\.br\10\S\9 R&D a^b")], "One\nTwo\n10^9 R&D a^b"),
        ([obx("Typed\nbreak"), obx('""'), "OBX|3|TX|||Lo\rADD|ng"], "Typed\nbreak\n\nLong"),
        ([obx("Kept"), "NTE|1||Comment", obx("Wrong", status="W"), "NTE|1||Gone"], "Kept\nComment"),
        ([obx("asthma", label="^Family history"), obx("none", label="^Plan")], "Family history:\nasthma\nPlan:\nnone"),
        ([obx("no", label="1^Line 1"), obx("stroke", label="2^Line 2")], "no\nstroke"),
        (
            [obx("positive", "ST", "^ER"), obx(">^20", "SN", "^Ki-67", f6="%"), obx("G2^grade 2", "CWE", "^SBR")],
            "ER: positive\nKi-67: >20 %\nSBR: grade 2",
        ),
        ([obx(hl7_escapes(rtf("Diabète\nAVC")), "FT")], "Diabète\nAVC"),
        ([obx(hl7_escapes(piece)) for piece in (r"{\rtf1 Diab\'e", r"8te\par AVC}")], "Diabète\nAVC"),
        ([obx(f"^AP^PDF^Base64^{piece}", "ED") for piece in in_pieces(pdf("Diabète"), 499)], "Diabète"),
        ([obx(f"^AP^PDF^Base64^{in_pieces(pdf(text), 9999)[0]}", "ED") for text in "AB"], "A\nB"),
        ([obx("Same text"), obx(f"^AP^PDF^Base64^{in_pieces(pdf('Same text'), 9999)[0]}", "ED")], "Same text"),
        ([obx(f"^TEXT^XML^Base64^{in_pieces(cda('Diabète').encode(), 9999)[0]}", "ED")], "Diabète"),
        ([obx(f"^TEXT^^Hex^{b'No stroke'.hex()}", "ED")], "No stroke"),
        ([obx("^TEXT^HTML^A^<p>No stroke</p>", "ED")], "No stroke"),
    ],
    ids=range(14),
)
def test_results(read, results, text):
    assert texts(read({"n.hl7": report(*results)}, HL7)) == {"r": text}


def test_several_orders_and_patients(read):
    segments = ["OBR|1||a", obx("One"), "OBR|2||b", obx("Two"), "OBR|3||a", obx("Three")]
    segments += ["PID|2||9^^^SSA^SS~2", "OBR|1|c", obx("Four")]
    rows = read({"n.hl7": hl7_message("ORU^R01", *segments)}, HL7).rows
    assert [(row["person_id"], row["note_id"], row["text"]) for row in rows] == [
        ("1", "a", "One\n\nThree"),
        ("1", "b", "Two"),
        ("2", "c", "Four"),
    ]


def test_corrections_and_cancellations(read):
    messages = [
        report(obx("Corrected"), status="C", sent="202401011000-0500"),
        report(obx("First"), sent="202401011400+0000"),
        report(obx("Cancelled"), number="x"),
        report(number="x", status="X"),
        report(obx("Wrong patient"), number="w"),
        report(obx("Wrong patient", status="W"), number="w"),
        document("T02", "a", obx("Replaced")),
        document("T10", "b", obx("Replacement"), parent="a", sent="20240102"),
        document("T03", "b", sent="20240103"),
        document("T06", "b", obx("Addendum"), parent="b", sent="20240104"),
        document("T02", "c", obx("Cancelled")),
        document("T11", "c"),
        document("T04", "d", obx("Obsolete"), f19="OB"),
    ]
    found = read({"n.hl7": "".join(messages)}, HL7)
    assert texts(found) == {"r": "Corrected", "b": "Replacement", "b-M20240104-1203c777": "Addendum"}


def test_other_messages_are_counted_and_bad_ones_set_aside(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 1000)
    messages = [oru("Fine", note_id=str(number)) for number in range(9)]
    messages += [hl7_message("ADT^A01"), report(obx("SECRET " * 200)), report(obx("^AP^PDF^Base64^SECRET?", "ED"))]
    messages += [report(obx("^IM^PNG^Base64^iVBORw0KGgo=", "ED")), report(obx("SECRET"), "DSC|1"), "\x0b" + oru("SEC")]
    found = read({"n.hl7": "SECRET log line\n" + "".join(messages)}, HL7)
    reasons = ["invalid-hl7", "other-message", "file-too-large", "invalid-base64", "scan-without-text"]
    assert (found.counts.used, found.counts.reasons) == (9, dict.fromkeys(reasons, 1) | {"cut-note": 2})


def test_as_a_document(read):
    files = {"d/1/a.hl7": oru("A"), "d/1/b.txt": mdm("B"), "d/1/c.hl7": oru("C") + oru("D", person_id="2")}
    found = read(files, "notes: {source: d, path_pattern: '{person_id}/{note_id}'}")
    assert (texts(found), found.counts.reasons) == ({"a": "A", "b": "B"}, {"several-patients": 1})


def test_two_reports_with_the_same_control_id_are_both_read_and_a_repeat_once(read):
    first = hl7_message("ORU^R01", segment("OBR", f1="1"), obx("Diabète"))
    second = hl7_message("ORU^R01", segment("OBR", f1="1"), obx("AVC"))
    assert list(texts(read({"n.hl7": first + second + first}, HL7)).values()) == ["Diabète", "AVC"]

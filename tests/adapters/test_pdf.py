import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from recipe_adapters.markup import limits
from recipe_adapters.rows import SourceError
from recipe_adapters.sources.document_text import attachment_text
from tests.adapters import encoders

FOLDER = "notes: {source: d, path_pattern: '{person_id}/{note_id}'}"


def drawn(*pages, **options):
    """Each page is its lines, or a function that draws it."""
    content = io.BytesIO()
    canvas = Canvas(content, **options)
    for page in pages:
        if callable(page):
            page(canvas)
        else:
            write(canvas, page)
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def write(canvas, lines, top=700):
    for number, line in enumerate(lines):
        canvas.drawString(70, top - 14 * number, line)


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 595, 840)
    canvas.drawString(20, 820, "Fax received 12/03/2020")


def text_of(content):
    return attachment_text(content, "application/pdf", None)


def refusal(content):
    with pytest.raises(SourceError) as raised:
        text_of(content)
    return raised.value.code


def test_lines_that_were_only_wrapped_are_joined():
    long_line = "Il n’y a pas de signe de " + ", de ".join(["Parkinson", "Horner", "BPCO", "Crohn"] * 12) + "."
    note = f"Antécédents\n{long_line}\nPas de fièvre\nDiabète\n\nConclusion"
    assert text_of(encoders.pdf(note)) == note


def test_the_longest_of_a_few_lines_was_not_wrapped():
    lines = ["No fever, chills, night sweats, weight loss, nausea or vomiting at all", "Diabetes"]
    assert text_of(drawn(lines)).splitlines() == lines


def test_rows_of_a_table_stay_apart():
    def table(canvas):
        for row, name in enumerate(["Fever", "Diabetes", "Stroke", "Angina", "Asthma"]):
            canvas.drawString(70, 700 - 14 * row, name)
            canvas.drawString(510, 700 - 14 * row, "No")

    assert text_of(drawn(table)).splitlines()[:2] == ["Fever No", "Diabetes No"]


def test_hyphens_at_the_end_of_a_line():
    lines = ["pas de méta-", "stase, non-", "diabétique, HER2-", "negative, pain-", "free."]
    text = text_of(drawn(lines))
    assert text.startswith("pas de métastase, non-diabétique, HER2-")
    assert text.endswith("negative, pain-free.")


def test_a_sentence_runs_past_the_footer_and_the_header():
    pages = [["North Hospital", "Il n'y a pas de", "Page 1/2"], ["North Hospital", "métastase.", "Page 2/2"]]
    assert text_of(drawn(*pages)) == "Il n'y a pas de\nmétastase.\n\nPage 1/2\nPage 2/2\nNorth Hospital"


def test_a_power_of_ten():
    from reportlab.platypus import Paragraph, SimpleDocTemplate

    content = io.BytesIO()
    SimpleDocTemplate(content).build([Paragraph("GB 4 x 10<sup>9</sup>/L, Na 109 mmol/L, GR 4 10<sup>12</sup>/L")])
    assert text_of(content.getvalue()) == "GB 4 x 10^9/L, Na 109 mmol/L, GR 4 10^12/L"


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_turned_page(angle):
    def page(canvas):
        canvas.setPageRotation(angle)
        canvas.translate(300, 300)
        canvas.rotate(angle)
        write(canvas, ["No fever", "Diabetes", "", "Asthma"], top=0)

    assert text_of(drawn(page)) == "No fever\nDiabetes\n\nAsthma"


def test_what_was_typed_in_a_form():
    def form(canvas):
        canvas.drawString(70, 700, "Diagnosis:")
        canvas.acroForm.textfield(name="a", value="diabetes", x=140, y=692, height=20)

    assert text_of(drawn(form)).split() == ["Diagnosis:", "diabetes"]


def test_scans_are_counted_and_name_ocr(read):
    files = {"d/1/a.pdf": drawn(["Text"]), "d/1/SECRET.pdf": drawn(scan), "d/1/c.PDF": drawn(["Letter"], scan, [])}
    files |= {f"d/1/{number}.txt": "Plain" for number in range(3)}
    found = read(files, FOLDER)
    assert [(row["note_id"], row["text"]) for row in found.rows[3:]] == [("a", "Text"), ("c", "Letter")]
    assert found.counts.reasons == {"scan-without-text": 1, "scanned-pages": 1}
    assert ["OCR" in problem.message for problem in found.problems] == [True, True]


def test_a_scan_is_read_once_it_has_been_through_ocr():
    def with_ocr(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (20, 20))), 0, 0, 595, 840)
        text = canvas.beginText(70, 700)
        text.setTextRenderMode(3)
        text.textLine("No stroke.")
        canvas.drawText(text)

    assert text_of(drawn(with_ocr)) == "No stroke."


def test_refusals(monkeypatch):
    assert refusal(drawn(["a"], encrypt="password")) == "locked-file"
    assert refusal(drawn(["a"], ["b"])[:-30]) == refusal(b"%PDF-1.4 %%EOF") == refusal(b"Not found") == "cut-file"
    monkeypatch.setattr(limits, "MAX_PDF_PAGES", 1)
    assert refusal(drawn(["a"], ["b"])) == "file-too-large"


def test_threads():
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(text_of, [drawn(["No stroke."])] * 100)) == {"No stroke."}

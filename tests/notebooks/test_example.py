"""The example notebook runs in a real kernel, and the manual's page does what it says."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]
REVIEW = """
import http.client, signal, threading, urllib.parse

def visit(link):
    try:
        connection = http.client.HTTPConnection(urllib.parse.urlsplit(link).netloc, timeout=60)
        connection.request("GET", "/")
        answers.append(connection.getresponse().status < 500)
    finally:
        signal.raise_signal(signal.SIGINT)  # as the stop button does

answers = []
try:
    recipe.serve_review(run, ready=lambda link: threading.Timer(0.5, visit, [link]).start())
except KeyboardInterrupt:
    print(*answers, "stopped")
"""


def test_the_example_notebook_runs_and_can_serve_a_review(tmp_path, monkeypatch):
    for variable in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):  # the user's own kernels stay out of it
        monkeypatch.setenv(variable, str(tmp_path / "jupyter"))
    notebook = nbformat.read(ROOT / "examples" / "notebook.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    notebook.cells.append(review := nbformat.v4.new_code_cell(REVIEW))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in cells for output in cell.outputs if output.output_type == "execute_result"]
    dry_run, run, eligible, _, mentions, scores = (output.data for output in outputs)
    assert "Ready to run" in dry_run["text/html"]
    assert "<td>diabetes</td><td>3</td><td>1</td>" in run["text/html"]
    assert re.findall(r"(\d{3}) +(\w+)", eligible["text/plain"]) == [("101", "eligible"), ("104", "possible")]
    assert re.search(r"diabétique +False +True", mentions["text/plain"])
    assert "for 4 patients" in scores["text/html"]
    assert "disagreement" not in scores["text/html"]
    assert "".join(output.text for output in review.outputs).split() == ["True", "stopped"]


def test_the_page_s_first_example_gives_what_it_says(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.S)[1]
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.M)

import shutil

import pytest

import recipe
from recipe.kinds.registry import kind_of
from recipe.review.answers import list_answers
from recipe.review.session import open_session
from recipe.review.standoff import over, read_annotations, write_annotations
from recipe.review.verdicts import said_in

COHORT = "task: cohort\ncriteria:\n  goutte sévère: {terms: [severe gout]}\n  asthma: {terms: [asthma]}\n"
NOTE = "🙂🙂 Re\u0301sume\u0301\r\n\r\nHas severe\r\ngout."
NOTES = {"p/1": NOTE, "p2": "Has asthma.", "p3": "Has asthma.", "p4": "Well."}


@pytest.fixture
def run(ward):
    ward.run(COHORT, NOTES)
    return ward.out


def annotate(run, files):
    (folder := run.parent / "annotated").mkdir(exist_ok=True)
    for stem, (text, annotations) in files.items():
        (folder / f"{stem}.txt").write_bytes(text.encode())
        (folder / f"{stem}.ann").write_bytes(annotations.encode())
    return folder


def said(run):
    opened = recipe.Run.open(run)
    return {key: verdict.value for key, verdict in said_in(opened, kind_of(opened)).items()}


def round_trip(run, corrections):
    fresh = shutil.copytree(run, run.with_name("fresh"))
    with open_session(run) as session:
        for person, name, value, instead_of in corrections:
            session.correct(person, name, value, "first", instead_of=instead_of)
        item = session.next("score", "first")
        session.answer(item.id, "first", item.choices[0])
    folder = recipe.export(run, "brat").path
    done = recipe.import_brat(fresh, folder)
    assert said(fresh) == said(run) and done.answers == len(said(run)) >= len(corrections)
    recipe.import_brat(fresh, folder)
    assert said(fresh) == said(run)
    return folder


def test_round_trip_of_criteria(run):
    given = [("p/1", "goutte sévère", "not met"), ("p3", "asthma", "unknown"), ("p4", "asthma", "met")]
    folder = round_trip(run, [(*one, None) for one in given])
    assert (
        "Value-goutte_severe\tArg:goutte_severe, Value:met|not_met|unknown" in (folder / "annotation.conf").read_text()
    )
    assert NOTE.encode() in [path.read_bytes() for path in folder.glob("*.txt")]
    with pytest.raises(recipe.ConfigError, match="annotators' work"):
        recipe.export(run, "brat", overwrite=True)


def test_round_trip_of_variables(ward):
    ward.run("breast-pathology", {f"p{n}": "ER positive. Ki-67 20%." for n in range(8)})
    round_trip(ward.out, [("p1", "ki67", "12.5", None), ("p1", "er", "negative", None), ("p2", "ki67", None, "20")])


def test_round_trip_of_dates(trained, tmp_path):
    person, name, day = trained.gold[0]
    round_trip(shutil.copytree(trained.run.folder, tmp_path / "run"), [(person, name, "2017-05", day)])


def test_dates_are_read_from_the_annotated_words(trained, tmp_path):
    run = shutil.copytree(trained.run.folder, tmp_path / "run")
    (person, _, _, text, _), (_, _, day) = trained.notes[1], trained.gold[0]
    start = text.index(f"{day[5:7]}/{day[8:]}/")
    recipe.import_brat(run, annotate(run, {"any": (text, write_annotations([over(text, start, start + 5, "Biopsy")]))}))
    assert said(run) == {(person, "biopsy", day): "yes"}


def test_the_models_own_findings_are_not_imported_until_checked(run, cli):
    assert cli("export", run, "--format", "brat", "--patients", 4).returncode == 0
    folder = run.with_name("run-export") / "brat"
    assert "Left out 3 annotations still marked Proposed" in cli("review", run, "--import-brat", folder).stdout
    assert said(run) == {}
    (file,) = folder.glob("p3_*.ann")
    file.write_text("".join(line for line in file.read_text().splitlines(True) if "Proposed" not in line))
    recipe.import_brat(run, folder)
    assert said(run) == {("p3", "asthma", ""): "met"}
    assert len(list(recipe.export(run, "brat", out=run.parent / "one", patients=1).path.glob("p3_*"))) == 2


@pytest.mark.parametrize("saved", ["\r\n", "\n"])
@pytest.mark.parametrize("counted", ["\r\n", "\n"])
@pytest.mark.parametrize("emoji", ["1", "22"])
def test_offsets_however_line_ends_and_emoji_were_counted(run, saved, counted, emoji):
    as_counted = NOTE.replace("\r\n", counted).replace("🙂", emoji)
    first, second = as_counted.index("severe"), as_counted.index("gout")
    line = f"T1\tgoutte_severe {first} {first + 6};{second} {second + 4}\tsevere gout{saved}"
    recipe.import_brat(run, annotate(run, {"any": ("\ufeff" + NOTE.replace("\r\n", saved) + saved, line)}))
    (answer,) = list_answers(run)
    assert (answer.person_id, answer.value, NOTE[answer.start : answer.end]) == ("p/1", "met", "severe\r\ngout")


@pytest.mark.parametrize(
    ("text", "annotations", "cause"),
    [
        ("Has asthma.", "T1\tasthma 4 10\tasthma", "Several notes"),
        ("Zanzibarite", "T1\tasthma 0 3\tZan", "No note of this run"),
        ("Well.", "T1\tasthma 0 3\tZanzibarite", "line 1 quotes other words"),
        ("Well.", "T1 asthma 0 4 Zanzibarite", "line 1 is not in brat's format"),
        ("Well.", "T1\tasthma 0 4\tWell\nA1\tValue T1 Zanzibarite", "must be one of"),
        ("Well.", "T1\tasthma 0 4\tWell\nA1\tNegated T1", "an attribute other than"),
        ("Well.", "T1\tasthma 0 4\tWell\nT2\tasthma 0 1\tW\nA1\tValue T2 not_met", "contradicts"),
    ],
)
def test_one_bad_file_imports_nothing(run, text, annotations, cause):
    folder = annotate(run, {"p2-1": ("Has asthma.", "T1\tasthma 4 10\tasthma"), "bad": (text, annotations)})
    with pytest.raises(recipe.RecipeError, match=rf"bad\.ann.*{cause}") as error:
        recipe.import_brat(run, folder)
    assert "Zanzibarite" not in str(error.value) and said(run) == {}
    (folder / "bad.ann").unlink()
    recipe.import_brat(run, folder)
    assert said(run) == {("p2", "asthma", ""): "met"}


def test_an_events_attribute_reaches_its_trigger():
    (found,) = read_annotations("A1\tWrong E1\nE1\tbiopsy:T1 \nT1\tbiopsy 0 4\t2020\nR1\tx Arg1:T1 Arg2:T1", "2020")
    assert found.attributes == {"Wrong": ""}

"""Stores what a release leaves with a user, for `test_stored.py` to open with every later one.

With that release installed, run `python tests/stored/make.py tests/stored/VERSION`. Never make a release's files again.
Each archive is a generated site, with a reviewed run, a predicted folder and `expected.json`.
"""

import csv
import json
import random
import runpy
import shutil
import sys
import tarfile
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
from safetensors import safe_open
from safetensors.numpy import save_file
from transformers import BertConfig, BertModel, BertTokenizer

import recipe

review_page = runpy.run_path(str(Path(__file__).with_name("conftest.py")))["open_review_page"]

NEUTRAL_FOLDER = "/srv/hospital"
PATIENTS = [f"p{number:03}" for number in range(160)]
SITE = """site: hospital
recipe: recipe.yaml
language: en
date_order: mdy
notes: {source: notes.csv}
resources: {workers: 1}
"""
DATES = """name: stored-dates
task: event_dates
events:
  biopsy: {keep: best}
  surgery: {keep: all}
model: {encoder: ./encoder, learning_rate: 0.005, steps: 150}
"""
COHORT = """name: stored-cohort
task: cohort
criteria:
  fever: {terms: fever}
  high hba1c: {terms: hba1c, value: {min: 7, unit: '%'}}
  drinks:
    learn: {positive: {terms: alcoholism}, model: stack}
  smokes:
    learn: {positive: {terms: smoker}, model: forest, event: tobacco, coded: coded}
eligible: {include: fever}
"""
VARIABLES = """name: stored-variables
task: variables
variables:
  psa: {type: number, terms: [PSA], unit: ng/mL, plausible: [0, 5000]}
  margin: {type: category, terms: [margin], values: {positive: [positive, involved], negative: [negative, free]}}
  invasion: {type: presence, terms: [perineural invasion]}
"""
SENTENCES = {
    "biopsy": ["Biopsy was done on {}.", "She had a core biopsy on {}."],
    "surgery": ["Surgery was done on {}.", "She had a resection on {}."],
    "other": ["Seen in clinic on {}.", "She had a scan on {}."],
}


def write_table(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(), *rows])


def write_site(folder, settings, texts, gold_header, gold, events=()):
    notes = [(person, f"n-{person}", "2021-03-01", text) for person, text in texts.items()]
    write_table(folder / "notes.csv", "person_id note_id note_date text", notes)
    write_table(folder / "gold.csv", gold_header, gold)
    site = SITE
    if events:
        write_table(folder / "events.csv", "person_id event_type event_date", events)
        site += "events: {source: events.csv}\n"
    (folder / "site.yaml").write_text(site)
    (folder / "recipe.yaml").write_text(settings)


def write_dates(folder, draw, settings=DATES):
    texts = {}
    events = []
    gold = []
    for number, person in enumerate(PATIENTS):
        days = {name: date(2019, 1, 1) + timedelta(draw.randrange(700)) for name in SENTENCES}
        sentences = [draw.choice(SENTENCES[name]).format(f"{day:%m/%d/%Y}") for name, day in days.items()]
        draw.shuffle(sentences)
        texts[person] = " ".join(sentences)
        table = events if number % 4 else gold
        table += [(person, name, days[name]) for name in ("biopsy", "surgery")]
    write_site(folder, settings, texts, "person_id event_type event_date", gold, events)
    written = " ".join(form for forms in SENTENCES.values() for form in forms).replace("{}.", "")
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", *sorted(set(written.lower().split()))]
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    config = BertConfig(vocab_size=len(words), max_position_embeddings=64, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(folder / "encoder")
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(folder / "encoder")


def write_paper_dates(folder, draw):
    write_dates(folder, draw, DATES.replace("0.005, steps: 150", "0.001, steps: 600") + "method: ce\n")


def write_cohort(folder, draw):
    texts = {}
    events = []
    gold = []
    for number, person in enumerate(PATIENTS):
        hba1c = draw.randint(5, 9)
        truth = {name: draw.random() < 0.4 for name in ("fever", "drinks", "smokes")} | {"high hba1c": hba1c >= 7}
        sentences = [f"HbA1c {hba1c}%.", "Tea each evening, calm.", "Lungs are clear.", "No fever."]
        if truth["drinks"]:
            sentences[1] = draw.choice(["Alcoholism. "] * 3 + [""]) + "Whisky each morning, tremor."
        if truth["smokes"]:
            sentences[2] = draw.choice(["Smoker. ", ""]) + "Two packs a day, with a cough."
        if truth["fever"]:
            sentences[3] = draw.choice(["She has a fever.", "She has pyrexia."])
        texts[person] = " ".join(sentences)
        if number % 4:
            events.append((person, "tobacco" if truth["smokes"] else "coded", "2021-01-01"))
        else:
            gold += [(person, name, "met" if is_met else "not met") for name, is_met in truth.items()]
    write_site(folder, COHORT, texts, "person_id criterion status", gold, events)


def write_variables(folder, draw):
    texts = {}
    gold = []
    for person in PATIENTS[:60]:
        psa = draw.randint(10, 300) / 10
        margin = draw.choice(["positive", "negative"])
        name = draw.choice(["margin", "resection edge"])
        invasion = draw.choice(["Perineural invasion is seen.", "No perineural invasion."])
        texts[person] = f"PSA {psa} ng/mL. The {name} is {margin}. {invasion}"
        gold += [(person, "psa", psa), (person, "margin", margin)]
    write_site(folder, VARIABLES, texts, "person_id variable value", gold)


def write_built_in(folder, draw):
    """A built-in recipe changes from one release to the next."""
    texts = {}
    gold = []
    for person in PATIENTS[:60]:
        er = draw.choice(["positive", "negative"])
        nodes = draw.randint(0, 3)
        texts[person] = f"Internal control for ER: positive. ER: {er}. {nodes} of 9 lymph nodes. Nodes ({nodes}/9)."
        gold += [(person, "er", er), (person, "positive_nodes", nodes)]
    texts["p001"] += " Possible recurrence. Her mother had a mastectomy."
    write_site(folder, "", texts, "person_id variable value", gold)
    (folder / "site.yaml").write_text(SITE.replace("recipe.yaml", "breast-pathology"))


def write_lexicon(folder, term, accepted, rejected):
    header = "term synonym_of accept"
    write_table(folder / "decided.csv", header, [(accepted, term, "yes"), (rejected, term, "no")])
    recipe.synonyms(folder / "site.yaml", folder / "synonyms", answers=folder / "decided.csv")
    (folder / "decided.csv").unlink()
    shutil.rmtree(folder / "synonyms", ignore_errors=True)


def round_student(folder):
    """Its 215,000 weights would not compress. The file keeps its layout, and the release then scores with it."""
    path = folder / "run" / "model" / "student.safetensors"
    with safe_open(path, "np") as file:
        metadata = file.metadata()
        weights = {name: np.round(weight * 32) / 32 + 0.0 for name, weight in file.get_tensors().items()}
    save_file(weights, path, metadata)
    shutil.rmtree(folder / "run" / ".work")
    recipe.run(folder / "site.yaml", folder / "run")


def review(folder, draw, correction):
    with review_page(folder / "run", folder / "site.yaml") as call:
        for queue, reviewer, count in (("score", "first", 24), ("train", "first", 4), ("agree", "second", 3)):
            for _ in range(count):
                if item := call("next_item", reviewer=reviewer, queue=queue):
                    value = draw.choice(item["choices"][:2])
                    call("answer", reviewer=reviewer, queue=queue, id=item["id"], value=value)
        call("correct", reviewer="first", **correction)
        return {reviewer: call("progress", reviewer=reviewer) for reviewer in ("first", "second")}


def without_owner(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", mtime=0, deep=False)


def store(folder, archive, correction):
    site = folder / "site.yaml"
    run = recipe.run(site, folder / "run").folder
    if (run / "model" / "student.safetensors").exists():
        round_student(folder)
    recipe.predict(site, run / "model", folder / "predicted")
    expected = {"correction": correction, "progress": review(folder, random.Random(0), correction)}
    expected["against_gold"] = recipe.evaluate(run, folder / "gold.csv").to_dict()
    expected["against_review"] = recipe.evaluate(run).to_dict()
    with TemporaryDirectory() as scratch:
        formats = ("xlsx", "omop", "brat")
        expected["exported_rows"] = {name: recipe.export(run, name, out=scratch).rows for name in formats}
        again = shutil.copytree(run, Path(scratch, "again"))
        expected["answers_used"] = recipe.run(site, again).manifest["review"]["answers"]
    if archive.name.startswith("cohort"):
        expected["explained"] = recipe.explain(run, "p000").to_dict()
    (folder / "expected.json").write_text(json.dumps(expected, indent=1))
    for made in (run, folder / "predicted"):
        shutil.rmtree(made / ".work")
        manifest = made / "manifest.json"
        manifest.write_text(manifest.read_text().replace(str(folder), NEUTRAL_FOLDER))
    with tarfile.open(archive, "w:xz") as tar:
        for path in sorted(folder.iterdir()):
            tar.add(path, path.name, filter=without_owner)


def main(out):
    out.mkdir()
    missed_date = {"person_id": "p000", "name": "surgery", "value": "2018-05-06"}
    unknown_status = {"person_id": "p000", "name": "fever", "value": "unknown"}
    other_value = {"person_id": "p000", "name": "psa", "value": "99.5"}
    sites = [
        ("event_dates", write_dates, None, missed_date),
        ("event_dates_ce", write_paper_dates, None, missed_date),
        ("cohort", write_cohort, ("fever", "pyrexia", "calm"), unknown_status),
        ("variables", write_variables, ("margin", "resection edge", "border"), other_value),
        ("variables_built_in", write_built_in, None, other_value | {"name": "ki67"}),
    ]
    for name, write, decisions, correction in sites:
        with TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write(folder, random.Random(0))
            if decisions:
                write_lexicon(folder, *decisions)
            store(folder, out / f"{name}.tar.xz", correction)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

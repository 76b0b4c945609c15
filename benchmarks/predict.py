"""The whole `recipe predict`, beside one masked window per date through the same encoder in plain transformers.

The peers are timed on a random part of the notes and scaled up, without their start-up; ours is timed whole.
The French run needs edsnlp's trainable pipes: pip install foldedtensor.
"""

import argparse
import json
import random
import tempfile
import time
from datetime import date
from pathlib import Path

from sites import LANGUAGES, RECIPES, timed, write_site

import recipe
from recipe.core.language import language_for

NOTES = {
    "vaers-dates": ["vaers-dates/notes.jsonl", "vaers-cohort/notes.jsonl"],
    "deputies-dates": ["deputies-dates/notes.jsonl", "unlabelled/fr-oncology.jsonl", "unlabelled/fr-cases.jsonl"],
}


def distinct_notes(data: Path, name: str) -> list[dict]:
    notes = {}
    for file in NOTES[name]:
        for line in (data / file).read_text(encoding="utf-8").split("\n")[:-1]:
            note = json.loads(line)
            note = {key: note[key] for key in ("person_id", "note_id", "note_date", "text")}
            notes.setdefault(note["text"], note | {"note_id": f"{file}/{note['note_id']}"})
    return list(notes.values())


def dates_of(note: dict, name: str) -> list:
    language, order = LANGUAGES[name]
    return recipe.find_dates(note["text"], language, note["note_date"] and date.fromisoformat(note["note_date"]), order)


def plain_transformers(notes: list[dict], name: str, sample: int) -> float:
    import torch
    from transformers import AutoModel, AutoTokenizer

    encoder = language_for(LANGUAGES[name][0]).encoder
    tokenizer, model = AutoTokenizer.from_pretrained(encoder), AutoModel.from_pretrained(encoder).eval()
    dates = [(note["text"], found) for note in notes for found in dates_of(note, name)]
    windows = [
        " ".join([*text[: found.start].split()[-30:], tokenizer.mask_token, *text[found.end :].split()[:45]])
        for text, found in random.Random(0).sample(dates, sample)
    ]
    started = time.perf_counter()
    with torch.inference_mode():
        for first in range(0, sample, 32):
            model(**tokenizer(windows[first : first + 32], padding=True, truncation=True, return_tensors="pt"))
    print(f"{len(dates):,} dates")
    return (time.perf_counter() - started) * len(dates) / sample


def edsnlp_pipeline(notes: list[dict], sample: int) -> float:
    """Its own dates and span classifier, on the paper's windows. The weights are untrained, which costs the same."""
    import edsnlp
    import edsnlp.pipes as eds

    nlp = edsnlp.blank("eds")
    nlp.add_pipe(eds.normalizer())
    nlp.add_pipe(eds.dates())
    transformer = eds.transformer(model=language_for("fr").encoder, window=256, stride=192)
    classifier = eds.span_classifier(
        embedding=eds.span_pooler(embedding=transformer),
        span_getter="dates",
        attributes=["_.event"],
        values={"_.event": ["biopsy", "other"]},
        context_getter=lambda date: date.doc[max(0, date.start - 30) : date.end + 45],
    )
    examples = list(nlp.pipe(["Biopsie le 12/03/2020.", "Scanner le 13/03/2020."]))
    for example, event in zip(examples, ("biopsy", "other"), strict=True):
        example.spans["dates"][0]._.event = event
    nlp.add_pipe(classifier, name="classifier")
    nlp.post_init(examples)
    texts = [note["text"] for note in random.Random(0).sample(notes, sample)]
    started = time.perf_counter()
    list(nlp.pipe(texts).set_processing(backend="simple", batch_size=2))
    return (time.perf_counter() - started) * sum(len(note["text"]) for note in notes) / sum(map(len, texts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", type=Path, help="a model that accuracy.py trained on the same data set")
    parser.add_argument("--name", choices=RECIPES, default="vaers-dates")
    parser.add_argument("--windows", type=int, default=2000, help="how many to time plain transformers on")
    parser.add_argument("--repeats", type=int, default=3, help="of ours; the median is shown")
    parser.add_argument("--full", action="store_true", help="also score the full model, which takes minutes")
    arguments = parser.parse_args()
    name, notes = arguments.name, distinct_notes(arguments.data, arguments.name)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "notes.jsonl").write_text("".join(json.dumps(note) + "\n" for note in notes))
        site = write_site(folder, name, folder / "notes.jsonl", None)
        runs = sorted(
            timed("predict", site, "--model", arguments.model, "--out", folder / str(n))
            for n in range(arguments.repeats)
        )
        seconds, memory = runs[len(runs) // 2]
        print(f"recipe predict, {len(notes):,} notes: {seconds:.1f} s, {memory:.1f} GB", flush=True)
        peers = {"plain transformers": plain_transformers(notes, name, arguments.windows)}
        if LANGUAGES[name][0] == "fr":
            peers["edsnlp"] = edsnlp_pipeline(notes, 40)
        for peer, peer_seconds in peers.items():
            print(f"{peer}: {peer_seconds:.0f} s, {peer_seconds / seconds:.0f} times as long", flush=True)
        if arguments.full:
            compare_with_full_model(arguments.data / name, name, arguments.model, folder)


def compare_with_full_model(data: Path, name: str, model: Path, folder: Path) -> None:
    patients = {line.split(",")[0] for line in (data / "gold.csv").read_text().splitlines()}
    with (data / "notes.jsonl").open(encoding="utf-8") as lines:
        scored = [line for line in lines if json.loads(line)["person_id"] in patients]
    (folder / "gold-notes.jsonl").write_text("".join(scored), encoding="utf-8")
    for fast in (True, False):
        site = write_site(folder, name, folder / "gold-notes.jsonl", None, model={"fast": fast})
        scores = recipe.evaluate(recipe.predict(site, model, folder / "scored").folder, data / "gold.csv").scores
        print("fast:" if fast else "full:", ", ".join(f"{event} {s.f1.value:.3f}" for event, s in scores.items()))


if __name__ == "__main__":
    main()

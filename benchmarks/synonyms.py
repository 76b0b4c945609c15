"""The first ten proposals for ten concepts in each language, to be read and judged. It quotes no sentence."""

import argparse
import json
import time
from pathlib import Path

from recipe.text.synonyms.proposals import Proposer
from recipe.text.synonyms.wording import Wording, learn_wording

FILES = {"fr": ("fr-oncology.jsonl", "fr-cases.jsonl"), "en": ("en-notes.jsonl",)}
TUNING = {
    "fr": "scanner, chimiothérapie, cancer du sein, métastase, fièvre, embolie pulmonaire, ganglion, exérèse",
    "en": "shortness of breath, hypertension, myocardial infarction, fever, rash, emergency room, kidney failure",
}
HELD_OUT = {
    "fr": "radiothérapie, récidive, tumeur, imagerie par résonance magnétique, fatigue, perte de poids, "
    "insuffisance rénale, décès, échographie, anatomopathologie",
    "en": "stroke, diabetes, atrial fibrillation, swelling, fatigue, vomiting, itching, chest pain, "
    "electrocardiogram, fainting",
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--languages", nargs="+", default=list(FILES))
parser.add_argument("--tuning", action="store_true", help="the concepts that the scores were set on")
parser.add_argument("--cache", type=Path, help="a folder that keeps the vectors")
arguments = parser.parse_args()

for language in arguments.languages:
    lines = [line for name in FILES[language] for line in (arguments.data / "unlabelled" / name).open("rb")]
    notes = [(row["person_id"], row["text"]) for row in map(json.loads, lines)]
    saved, started = arguments.cache and arguments.cache / f"{language}.npz", time.process_time()
    if saved and saved.exists():
        wording = Wording.load(saved)
    else:
        wording = learn_wording([text for _, text in notes], language, 0)
        print(f"{sum(len(text) for _, text in notes):,} characters learned in {time.process_time() - started:.0f} s")
        if saved:
            wording.save(saved)
    proposer, started = Proposer(wording, notes), time.process_time()
    concepts = (TUNING if arguments.tuning else HELD_OUT)[language].split(", ")
    for concept in concepts:
        proposals = proposer.propose(concept, {concept: concept}, (), 10)
        print(f"{concept}: {', '.join(f'{one.term} ({one.mentions})' for one in proposals)}")
    print(f"{(time.process_time() - started) / len(concepts):.2f} s a concept")

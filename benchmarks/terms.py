"""Matching and qualifying 20,000 terms in French notes, beside a plain edsnlp pipeline. One core, start-up apart."""

import argparse
import json
import random
import re
import time
from collections import Counter
from pathlib import Path

import edsnlp
import edsnlp.pipes as eds

from recipe.find.habits import Habits
from recipe.find.scanner import Plan, Scanner
from recipe.find.settings import Search
from recipe.find.vocabulary import Entry, Vocabulary, Wanted

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path)
parser.add_argument("--notes", type=int, default=400)
parser.add_argument("--words", type=int, nargs="+", default=[1, 2, 3], help="in a term; longer ones match less")
arguments = parser.parse_args()


def read(name: str) -> list[str]:
    return [json.loads(line)["text"] for line in (arguments.data / "unlabelled" / name).open(encoding="utf-8")]


# Runs of long words from other cases: most never match, as in a terminology.
runs = Counter(
    run
    for text in read("fr-cases.jsonl")
    for size in arguments.words
    for run in re.findall(rf"\b[a-zà-ÿ]{{6,}}(?: [a-zà-ÿ]{{4,}}){{{size - 1}}}\b", text.lower())
)
terms = random.Random(0).sample(sorted(run for run, count in runs.items() if count <= 3), 20_000)
notes = read("fr-oncology.jsonl")[: arguments.notes]


def ours():
    vocabulary = Vocabulary(searches={"terms": Wanted({term: Entry(term, "recipe") for term in terms})})
    scanner = Scanner(Plan("fr", {"terms": Search()}, vocabulary, Habits()))
    return lambda texts: [match.qualifiers for text in texts for match in scanner.scan(text)]


def theirs():
    nlp = edsnlp.blank("eds")
    for pipe in (eds.normalizer(), eds.sentences(), eds.matcher(terms={"terms": terms}, attr="NORM")):
        nlp.add_pipe(pipe)
    for pipe in (eds.negation(), eds.hypothesis(), eds.family(), eds.history()):
        nlp.add_pipe(pipe)
    return lambda texts: [
        (found._.negation, found._.hypothesis, found._.family, found._.history)
        for document in nlp.pipe(texts)
        for found in document.ents
    ]


seconds = {}
for name, build in (("siterecipe", ours), ("edsnlp", theirs)):
    started = time.process_time()
    search = build()
    search(notes[:3])
    built = time.process_time()
    matches = len(search(notes))
    seconds[name] = time.process_time() - built
    print(f"{name}: {len(notes) / seconds[name]:,.0f} notes/s, {matches:,} matches, start-up {built - started:.1f} s")
print(f"{seconds['edsnlp'] / seconds['siterecipe']:.1f} times faster")

"""A recipe's pipes beside the same pipes in plain edsnlp: agreement, and notes per CPU second, start-up apart.

python benchmarks/pipes.py NOTES.jsonl [--notes 300] [--pipes eds.tnm eds.drugs]
"""

import argparse
import json
import time
from pathlib import Path

import edsnlp
import edsnlp.pipes as eds

from recipe.find.pipes.catalogue import PIPES
from recipe.find.pipes.finder import PipeFinder
from recipe.find.pipes.settings import Pipe
from recipe.text.note import Note


def ours(names, texts):
    finder = PipeFinder({name: Pipe(name=name) for name in names})
    started = time.process_time()
    found = set()
    for number, text in enumerate(texts):
        note = Note(text)
        found |= {(each.search, number, *note.original(each.start, each.end)) for each in finder.find(note)}
    return found, time.process_time() - started


def theirs(names, texts):
    """The mentions, the seconds that preparing the notes took, and those of each pipe."""
    nlp = edsnlp.blank("eds")
    nlp.add_pipe(eds.normalizer())
    nlp.add_pipe(eds.sentences())
    pipes = {name: getattr(eds, name.removeprefix("eds."))(nlp=nlp, span_setter={name: True}) for name in names}
    found = set()
    shared = 0
    seconds = dict.fromkeys(names, 0)
    for number, text in enumerate(texts):
        started = time.process_time()
        doc = nlp(text)
        shared += time.process_time() - started
        for name, pipe in pipes.items():
            started = time.process_time()
            spans = pipe(doc).spans[name]
            seconds[name] += time.process_time() - started
            for span in spans:
                start = span.end_char - len(span.text.lstrip())
                found.add((name, number, start, span.start_char + len(span.text.rstrip())))
    return found, shared, seconds


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("file", type=Path)
parser.add_argument("--notes", type=int)
parser.add_argument("--pipes", nargs="+", default=[name for name in PIPES if name != "eds.cim10"])
parser.add_argument("--show", action="store_true", help="print the mentions that differ")
arguments = parser.parse_args()
texts = [json.loads(line)["text"] for line in arguments.file.read_text(encoding="utf-8").splitlines()]
texts = texts[: arguments.notes]
expected, shared, seconds = theirs(arguments.pipes, texts)

print(f"{len(texts)} notes\n{'':32} mentions  missed  added  edsnlp/s  ours/s")
for names in [*([name] for name in arguments.pipes), arguments.pipes]:
    found, our_seconds = ours(names, texts)
    wanted = {mention for mention in expected if mention[0] in names}
    their_seconds = shared + sum(seconds[name] for name in names)
    counts = f"{len(wanted):8} {len(wanted - found):7} {len(found - wanted):6}"
    speeds = f"{len(texts) / their_seconds:9.0f} {len(texts) / our_seconds:7.0f}"
    print(f"{names[0] if len(names) == 1 else 'together':32} {counts} {speeds}")
    for mention in sorted(wanted ^ found) if arguments.show and len(names) == 1 else ():
        _, number, start, end = mention
        print("   ", "missed" if mention in wanted else "added", number, repr(texts[number][start:end]))

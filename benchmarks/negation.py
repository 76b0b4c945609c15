"""F1 of `qualify(...).negated` and its time per span, beside edsnlp (French) and medspaCy (English).

DATA/negation holds en.jsonl and fr.jsonl, with text, start, end and negated on each line. A hash of the sentence puts
each row in the development half, whose errors were read, or in the held-out half.

Each tool is given one sentence and one span at a time, with its default rules. medspaCy cannot be installed beside
siterecipe, so it runs this file in an environment of its own.
"""

import argparse
import json
import subprocess
import time
import zlib
from pathlib import Path


def siterecipe(language):
    from recipe.text.qualifiers import qualify

    return lambda text, start, end: qualify(text, start, end, language).negated


def edsnlp(language):
    import edsnlp
    import edsnlp.pipes as eds

    nlp = edsnlp.blank("eds")
    nlp.add_pipe(eds.normalizer())
    nlp.add_pipe(eds.sentences())
    negation = eds.negation(nlp)
    return lambda text, start, end: negation(with_entity(nlp(text), start, end)).ents[0]._.negation


def medspacy(language):
    import medspacy
    from loguru import logger

    logger.remove()  # its sentence splitter logs every token
    nlp = medspacy.load(medspacy_enable=["medspacy_tokenizer", "medspacy_pyrush", "medspacy_context"])
    _, context = nlp.remove_pipe("medspacy_context")
    return lambda text, start, end: context(with_entity(nlp(text), start, end)).ents[0]._.is_negated


def with_entity(document, start, end):
    document.ents = [document.char_span(start, end, label="finding", alignment_mode="expand")]
    return document


def score(tool, language, data):
    lines = (data / "negation" / f"{language}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    is_negated = tool(language)
    is_negated("no pas", 3, 6)  # builds what is built on first use
    for parity, half in enumerate(("development", "held out")):
        part = [row for row in rows if zlib.crc32(row["text"].encode()) % 2 == parity]
        began = time.process_time()
        answers = [bool(is_negated(row["text"], row["start"], row["end"])) for row in part]
        microseconds = (time.process_time() - began) / len(part) * 1e6
        right = sum(answer and row["negated"] for answer, row in zip(answers, part, strict=True))
        gold = sum(row["negated"] for row in part)
        print(
            f"{tool.__name__:<10} {language} {half:<11} spans {len(part)} negated {gold} "
            f"precision {right / sum(answers):.3f} recall {right / gold:.3f} "
            f"F1 {2 * right / (gold + sum(answers)):.3f} {microseconds:.0f} µs a span",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--edsnlp", action="store_true", help="also score edsnlp")
    parser.add_argument("--medspacy", metavar="PYTHON", help="also score medspaCy, with a Python that has it")
    parser.add_argument("--only-medspacy", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.only_medspacy:
        score(medspacy, "en", arguments.data)
        return
    score(siterecipe, "en", arguments.data)
    if arguments.medspacy:
        subprocess.run([arguments.medspacy, __file__, arguments.data, "--only-medspacy"], check=True)
    score(siterecipe, "fr", arguments.data)
    if arguments.edsnlp:
        score(edsnlp, "fr", arguments.data)


if __name__ == "__main__":
    main()

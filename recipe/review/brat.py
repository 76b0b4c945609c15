"""Answers and results as brat files, and annotations as answers. docs/review.md gives the convention."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from recipe.core.checksums import fingerprint
from recipe.core.question import NO, YES, Question
from recipe.core.run import Run
from recipe.core.typed_values import read_date
from recipe.corpus.run_notes import load_notes
from recipe.engine.workspace import Workspace
from recipe.kinds.registry import kind_of
from recipe.review.answers import Key, ReviewAnswer, add_answers
from recipe.review.standoff import Annotation, over, read_annotations, write_annotations
from recipe.review.units import load_units
from recipe.review.verdicts import said_in
from recipe.text.dates import find_dates
from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.site import Site
from recipe_adapters.text_files import decode

PROPOSED, WRONG, VALUE = "Proposed", "Wrong", "Value"
_UNREVIEWED_PATIENTS, _MOST_PROBLEMS = 50, 10
_SIGNS = str.maketrans({"<": "lt", "≤": "le", ">": "gt", "≥": "ge", "=": "eq", "≠": "ne", "+": "plus"})
_BLANK = " \t\r\n\ufeff"  # editors change these, so a note is known by the rest


@dataclass(frozen=True)
class Imported:
    answers: int
    notes: int
    proposed: int  # left out: nobody has checked them
    ignored: int  # left out: their type is not a name of the recipe


def export_notes(work: Workspace, run: Run, site: Site, out: Path, patients: int | None) -> int:
    """Reviewed patients come first. Gives the number of annotations."""
    kind = kind_of(run)
    questions = kind.questions
    said = {key: verdict.value for key, verdict in said_in(run, kind).items() if verdict.holds}
    types = {name: type for type, name in _by_type(questions).items()}
    load_units(work, run, kind)
    reviewed = sorted({key[0] for key in said})
    count = patients or len(reviewed) or _UNREVIEWED_PATIENTS
    people = [row["person_id"] for row in work.rows(_CHOSEN, reviewed=reviewed, count=count)]
    load_notes(work, run, site, people)
    texts = {(row["person_id"], row["note_id"]): row["text"] for row in work.rows("FROM notes ORDER BY ALL")}
    if not texts:
        raise RecipeError("The site's sources hold none of these patients' notes as they were. Run again.")

    values: dict[Key, str] = {}
    places: dict[tuple[str, ...], tuple[str, int, int]] = {}  # of a result, of a mention, and of a patient's first word
    for (person, note), text in texts.items():
        if word := re.search(r"\S+", text):
            places.setdefault((person,), (note, *word.span()))
    for row in work.rows(_MENTIONS, people=people):
        if (row["person_id"], row["note_id"]) in texts:
            places.setdefault((row["person_id"], row["about"]), (row["note_id"], row["start"], row["end"]))
    for row in work.rows("FROM findings WHERE person_id IN (SELECT unnest($people))", people=people):
        if (row["person_id"], row["note_id"]) in texts and row["name"] in questions:
            dated = questions[row["name"]].typed == "date"
            key = row["person_id"], row["name"], row["value"] if dated else ""
            values[key], places[key] = YES if dated else row["value"], (row["note_id"], row["start"], row["end"])

    by_note = defaultdict(list)
    for key, value in sorted((values | said).items()):
        person, name, candidate = key
        if name in questions and (person,) in places:
            note, start, end = places.get(key) or places.get((person, candidate or name)) or places[person,]
            annotation = over(texts[person, note], start, end, types[name])
            _state(annotation, questions[name], candidate, value)
            annotation.attributes |= {} if key in said else {PROPOSED: ""}
            by_note[person, note].append(annotation)
    out.mkdir(mode=0o700)
    (out / "annotation.conf").write_text(_configuration(questions), encoding="utf-8")
    for ids, text in texts.items():
        (out / f"{_stem(*ids)}.txt").write_bytes(text.encode())
        (out / f"{_stem(*ids)}.ann").write_bytes(write_annotations(by_note[ids]).encode())
    return sum(map(len, by_note.values()))


def import_annotations(work: Workspace, run: Run, site: Site, folder: Path, reviewer: str) -> Imported:
    questions = kind_of(run).questions
    names = {type.lower(): name for type, name in _by_type(questions).items()}
    files, problems = _read_files(folder)
    load_notes(work, run, site)
    notes = _same_notes(work, (text for text, _ in files.values()))
    answers: dict[Key, tuple[ReviewAnswer, str]] = {}
    proposed = ignored = 0
    for path, (text, annotations) in files.items():
        for one in annotations:
            name, where = names.get(_word(one.type).lower()), f"{path}, line {one.line}"
            if name is None or PROPOSED in one.attributes:
                ignored, proposed = ignored + (name is None), proposed + (name is not None)
                continue
            try:
                note = _only(notes[_content_key(text)], path.stem)
                candidate, value = _meaning(one, questions[name], text, note, run)
            except RecipeError as error:
                problems.append(f"{where}: {error}")
                continue
            start, end = _same_span(text, note["text"], min(one.spans)[0], max(one.spans)[1])
            key, source = (note["person_id"], name, candidate), (note["note_id"],)
            answer = ReviewAnswer(*key, value, reviewer, "brat", start=start, end=end, note_ids=source)
            first, its_place = answers.setdefault(key, (answer, where))
            if first.value != value:
                problems.append(f"{where}: It contradicts {its_place}, about the same patient. Keep one value.")
    if problems:
        more = [f"and {len(problems) - _MOST_PROBLEMS:,} more."] if len(problems) > _MOST_PROBLEMS else []
        raise RecipeError("\n".join([*problems[:_MOST_PROBLEMS], *more, "Nothing was imported."]))
    if ignored and not (answers or proposed):
        raise RecipeError(f"No annotation has one of the recipe's types: {', '.join(_by_type(questions))}.")
    add_answers(run.folder, [answer for answer, _ in answers.values()])
    return Imported(len(answers), len({(a.person_id, a.note_ids) for a, _ in answers.values()}), proposed, ignored)


def _state(annotation: Annotation, question: Question, candidate: str, value: str) -> None:
    if candidate:
        annotation.comment, annotation.attributes = candidate, {WRONG: ""} if value == NO else {}
    elif question.typed or _choices(question).get(_word(value)) != value:
        annotation.comment = value
    else:
        annotation.attributes = {f"{VALUE}-{annotation.type}": _word(value)}


def _meaning(one: Annotation, question: Question, text: str, note: dict[str, Any], run: Run) -> tuple[str, str]:
    """The date in question, if any, and the answer."""
    stated, order = one.comment, run.date_order
    for name, value in one.attributes.items():
        if name.split("-")[0] == VALUE:
            stated = _choices(question).get(value, value)
        elif name != WRONG or question.typed != "date":  # a site's own, such as Negated, could reverse the meaning
            raise RecipeError(f"It has an attribute other than {VALUE}, {PROPOSED} and, on a date, {WRONG}.")
    if question.typed != "date":
        return "", _read(question.read, stated or question.opposite or one.quote)
    verdict = NO if WRONG in one.attributes else YES
    if stated:
        return _read(partial(read_date, date_order=order), stated), verdict
    text, (start, end) = (text, one.spans[0]) if len(one.spans) == 1 else (one.quote, (0, len(one.quote)))
    found = find_dates(text, language=run.language, note_date=note["note_date"], date_order=note["date_order"])
    dates = {date.value for date in found if date.start < end and start < date.end}
    if len(dates) != 1:
        raise RecipeError("It does not cover exactly one date. Write the date in the annotation's Notes.")
    return dates.pop(), verdict


def _read(read: Callable[[str], str], typed: str) -> str:
    try:
        return read(typed)
    except ValueError as expected:
        raise RecipeError(f"The answer must be {expected}.") from None


def _read_files(folder: Path) -> tuple[dict[Path, tuple[str, list[Annotation]]], list[str]]:
    paths = sorted(path for path in folder.rglob("*.[aA][nN][nN]") if not path.name.startswith("."))
    if not paths:
        raise ConfigError(f"{folder} is not a folder that holds .ann files.")
    files, problems = {}, []
    for path in paths:
        try:
            text = decode(path.with_suffix(".txt").read_bytes())
            files[path] = text, read_annotations(decode(path.read_bytes()), text)
        except FileNotFoundError:
            problems.append(f"{path} has no .txt file beside it.")
        except UnicodeError:
            problems.append(f"{path} or its .txt file is not text. Save both as UTF-8.")
        except RecipeError as error:
            problems.append(f"{path}, {error}")
    return files, problems


def _same_notes(work: Workspace, texts: Iterable[str]) -> dict[str, list[dict[str, Any]]]:
    work.db.register("wanted", pa.table({"content": pa.array(map(_content_key, texts), pa.string())}))
    notes = defaultdict(list)
    for row in work.rows(_SAME_NOTES, blank=f"[{_BLANK}]+"):
        notes[row["content"]].append(row)
    return notes


def _only(notes: Collection[dict[str, Any]], stem: str) -> dict[str, Any]:
    """Among notes of the same text, the file's name decides."""
    if not notes:
        raise RecipeError("No note of this run has the text of its .txt file.")
    named = [note for note in notes if stem in (note["note_id"], _stem(note["person_id"], note["note_id"]))] or notes
    if len({(note["person_id"], note["note_date"]) for note in named}) > 1:
        raise RecipeError("Several notes have the text of its .txt file. Name both files after the note_id.")
    return next(iter(named))


def _content_key(text: str) -> str:
    return hashlib.sha256(re.sub(f"[{_BLANK}]+", "", text).encode()).hexdigest()


def _same_span(copy: str, original: str, start: int, end: int) -> tuple[int, int]:
    kept = [index for index, character in enumerate(original) if character not in _BLANK]
    first, last = (sum(character not in _BLANK for character in copy[:offset]) for offset in (start, end))
    return kept[first], kept[last - 1] + 1


def _stem(person: str, note: str) -> str:
    """The digest keeps apart ids that a file system would not."""
    return f"{_word(person)[:40]}_{_word(note)[:40]}_{fingerprint(person, note)[:8]}"


def _word(name: str) -> str:
    """As brat allows in a type or a value."""
    return re.sub(r"[^\w-]", "_", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name)), flags=re.ASCII)


def _by_type(names: Collection[str]) -> dict[str, str]:
    """Names that brat would spell alike have their signs in letters and, if that is not enough, a digest."""
    types = {name: _word(name) for name in names}
    for name in _spelt_alike(types):
        types[name] = _word(name.translate(_SIGNS))
    for name in _spelt_alike(types):
        types[name] += f"_{fingerprint(name)[:6]}"
    return {type: name for name, type in types.items()}


def _spelt_alike(types: dict[str, str]) -> list[str]:
    uses = Counter(type.lower() for type in types.values())
    return [name for name, type in types.items() if uses[type.lower()] > 1]


def _choices(question: Question) -> dict[str, str]:
    """Without those that brat would spell alike, such as ER+ and ER±."""
    words = [_word(choice) for choice in question.choices]
    return {word: choice for word, choice in zip(words, question.choices, strict=True) if words.count(word) == 1}


def _configuration(questions: dict[str, Question]) -> str:
    types, attributes = _by_type(questions), [f"{PROPOSED}\tArg:<ENTITY>"]
    if any(question.typed == "date" for question in questions.values()):
        attributes.append(f"{WRONG}\tArg:<ENTITY>")
    for type, name in types.items():
        if not questions[name].typed:
            attributes.append(f"{VALUE}-{type}\tArg:{type}, Value:{'|'.join(_choices(questions[name]))}")
    overlap = "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"
    return "\n".join(["[entities]", *types, "[relations]", overlap, "[events]", "[attributes]", *attributes, ""])


_CHOSEN = """
SELECT person_id FROM patients
ORDER BY person_id NOT IN (SELECT unnest($reviewed::TEXT[])), draw(0, person_id) LIMIT $count"""
_MENTIONS = "FROM places WHERE person_id IN (SELECT unnest($people)) ORDER BY ALL"
_SAME_NOTES = """
FROM (SELECT *, sha256(regexp_replace(text, $blank, '', 'g')) AS content FROM notes)
SEMI JOIN wanted USING (content) ORDER BY person_id, note_id"""

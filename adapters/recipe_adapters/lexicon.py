"""The site's lexicon: for each concept, the terms that a person accepted or rejected as its synonyms."""

import hashlib
import json
import os
import re
import stat
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from recipe_adapters.errors import ConfigError, RecipeError
from recipe_adapters.output_files import replace_file
from recipe_adapters.setting_types import Name, OneOrMore
from recipe_adapters.site import Site
from recipe_adapters.text_files import open_text
from recipe_adapters.yaml_document import MAX_CHARACTERS, YamlDocument
from recipe_adapters.yaml_files import Settings, validate_document

FORMAT_VERSION = 1
_DEFAULT_NAME = "lexicon.yaml"


def term_key(term: str) -> str:
    """What is left of a term without its case, accents and punctuation."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", term)).casefold().replace("œ", "oe")
    return " ".join(re.findall(r"(?:[^\W_]|\+)+", bare))


def _check_term(term: str) -> str:
    if not any(map(str.isalnum, term)) or re.search(r"[|{}]|\*.", term) or len(term) > 500:
        raise ValueError("a term is a word or a phrase, without |, { or }, and with * only at its end")
    return term


def _check_not_joined(typed: Any) -> Any:
    if isinstance(typed, str) and "," in typed:
        raise ValueError("put a list between brackets, as in [a, b]")
    return typed


_Term = Annotated[Name, AfterValidator(_check_term)]
_Terms = Annotated[list[_Term], OneOrMore, BeforeValidator(_check_not_joined)]


class Concept(Settings):
    accepted: _Terms = Field([])
    rejected: _Terms = Field([])

    @model_validator(mode="after")
    def _check_one_decision(self) -> Self:
        if set(map(term_key, self.accepted)) & set(map(term_key, self.rejected)):
            raise ValueError("a term is both accepted and rejected. Keep one of the two")
        return self


class Lexicon(Settings):
    """A concept is named by one of its terms."""

    format_version: int = FORMAT_VERSION
    concepts: dict[_Term, Concept] = Field({})

    def synonyms(self, term: str) -> list[str]:
        """The other terms of each concept that `term` names or belongs to, but for those that one of them rejects."""
        names = self._names.get(term_key(term), [])
        unwanted = set(map(term_key, (term, *self.rejected(term))))
        found = {term_key(other): other for name in names for other in (name, *self.concepts[name].accepted)}
        return [other for key, other in found.items() if key not in unwanted]

    def rejected(self, term: str) -> list[str]:
        return [other for name in self._names.get(term_key(term), []) for other in self.concepts[name].rejected]

    @property
    def content_hash(self) -> str:
        """Of the decisions, whatever their order in the file."""
        decisions = {name: [sorted(own.accepted), sorted(own.rejected)] for name, own in self.concepts.items()}
        return hashlib.sha256(json.dumps(decisions, sort_keys=True).encode()).hexdigest()

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name, concept in self.concepts.items():
            for term in (name, *concept.accepted):
                names[term_key(term)].append(name)
        return names


def lexicon_path(site: Site) -> Path:
    return site.resolve(site.lexicon or _DEFAULT_NAME)


def load_lexicon(site: Site, missing_ok: bool = False) -> Lexicon:
    """Empty when the site has none. A file that the site file names must exist, unless `missing_ok`."""
    path = lexicon_path(site)
    if not path.exists():
        if site.lexicon and not missing_ok:
            raise ConfigError(f"{site.place(('lexicon',))}: there is no {path}. Check the path, or remove the key.")
        return Lexicon()
    document = YamlDocument(path)
    version = str(document.data.get("format_version") or FORMAT_VERSION)
    if version != str(FORMAT_VERSION):
        raise ConfigError(
            f"{path} has lexicon format version {version[:10]}, and this release reads version {FORMAT_VERSION}."
        )
    return validate_document(document, Lexicon)


def record(site: Site, concept: str, term: str, accepted: bool | None) -> None:
    """Accept or reject a term, or with None forget the decision. It is on disk when this returns."""
    record_all(site, [(concept, term, accepted)])


def record_all(site: Site, decisions: Iterable[tuple[str, str, bool | None]]) -> None:
    """All of them or none. The file is read again under a lock, so that no other writer's decision is lost."""
    from filelock import FileLock

    path = lexicon_path(site).resolve()
    try:
        with FileLock(path.with_name(f".{path.name}.lock")):
            concepts = load_lexicon(site, missing_ok=True).model_dump()["concepts"]
            for concept, term, accepted in decisions:
                _decide(concepts, concept.strip(), term.strip(), accepted)
            _write(path, concepts)
    except OSError:
        raise RecipeError(f"{path} cannot be written. Set `lexicon` in the site file to a path that can.") from None


def _decide(concepts: dict[str, dict[str, list[str]]], concept: str, term: str, accepted: bool | None) -> None:
    try:
        concept_key, key = term_key(_check_term(concept)), term_key(_check_term(term))
    except ValueError as error:
        raise ConfigError(f"Nothing was recorded: {error}.") from None
    names = [name for name in concepts if term_key(name) == concept_key]
    names += [name for name, own in concepts.items() if concept_key in map(term_key, own["accepted"])]
    for name in names:
        for terms in concepts[name].values():
            terms[:] = [other for other in terms if term_key(other) != key]
    if accepted is not None:
        own = concepts.setdefault(names[0] if names else concept, {"accepted": [], "rejected": []})
        own["accepted" if accepted else "rejected"].append(term)


def _write(path: Path, concepts: dict[str, dict[str, list[str]]]) -> None:
    text = ""
    if path.exists():
        with open_text(path) as file:
            text = "".join(f"{line.strip()}\n" for line in file if line.lstrip().startswith("#"))
    content = {
        "format_version": FORMAT_VERSION,
        "concepts": {name: own for name, own in concepts.items() if any(own.values())},
    }
    text += yaml.safe_dump(content, allow_unicode=True, sort_keys=False, default_flow_style=None, width=100)
    if len(text) > MAX_CHARACTERS:
        raise RecipeError(f"{path} would be over {MAX_CHARACTERS:,} characters. Remove the concepts no longer used.")
    draft = path.with_name(f".{path.name}.partial")  # not in a private folder, since colleagues may share a lexicon
    try:
        with draft.open("w", encoding="utf-8") as out:
            out.write(text)
            out.flush()
            os.fsync(out.fileno())
        mode = (path if path.exists() else draft).stat().st_mode
        replace_file(draft, path, stat.S_IMODE(mode))
    finally:
        draft.unlink(missing_ok=True)

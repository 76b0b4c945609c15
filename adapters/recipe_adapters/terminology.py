"""Turns concepts into terms to look for in notes, with the site's own UMLS files or OMOP vocabulary."""

import re
from typing import Literal

from recipe_adapters.installed_languages import export_language
from recipe_adapters.problems import Problem
from recipe_adapters.site import Site
from recipe_adapters.terminology_files import Omop, Release, TerminologyError, Umls

Kind = Literal["umls", "omop"]

_SHORTEST_TERM, _LONGEST_TERM = 3, 100
_HIERARCHIES = {
    "umls": "Check that MRREL.RRF and umls_sources hold a source with a hierarchy.",
    "omop": "Use a standard concept, or add full CONCEPT_ANCESTOR.csv and CONCEPT_RELATIONSHIP.csv files.",
}
# Other parentheses stay: "Fracture (open)" is not any fracture.
_TAGS = re.compile(
    r"""\( (?: disorder | finding | procedure | substance | product | situation | event | organism | specimen | cell
        | diagnosis | symptom | treatment | medication | history | person | occupation | environment | disposition
        | (?:body|cell)\ structure | morphologic\ abnormality | observable\ entity | qualifier\ value | regime/therapy
        | physical\ (?:object|finding) | clinical\ drug | medicinal\ product(?:\ form)? | lab\ test
        | context-dependent\ category | navigational\ concept
        | trouble | maladie | constatation | intervention | procédure | produit | NOS | SAI ) \)
    | ^\[ (?: [DMQVX] | SO | EDTA ) \] | \[ (?: Disease/Finding | Chemical/Ingredient | Ambiguous | dup | obs ) \]
    | [,\ ]+ (?: (?-i:NOS|SAI) | not\ otherwise\ specified | sans\ (?:autre\ )?précision ) \b
    | ,\ unspecified$""",
    re.IGNORECASE | re.VERBOSE,
)


def is_concept(term: str) -> bool:
    """Whether this is a UMLS CUI or an OMOP concept id."""
    return bool(re.fullmatch(r"[Cc][0-9]{7}|[0-9]+", term.strip()))


def as_in_notes(name: str) -> str | None:
    """A terminology's name without its tags, or None when it is of no use in a search.

    >>> as_in_notes("[D]Chest pain, NOS (finding)")
    'Chest pain'
    """
    term = " ".join(_TAGS.sub(" ", name).replace("*", " ").split()).strip(" ,;")
    return term if _SHORTEST_TERM <= len(term) <= _LONGEST_TERM and any(map(str.isalpha, term)) else None


class Terminology:
    """Each file is read once, when a concept first needs it."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._releases: dict[Kind, Release | Problem] = {}

    def terms(self, concepts: list[str], excluded: list[str], place: str) -> tuple[dict[str, str], list[Problem]]:
        """Each term and its concept, for `concepts` and their descendants, less `excluded` and theirs."""
        advice = "Write a UMLS CUI such as C0027051 or an OMOP concept id such as 4329847; words go under `terms`."
        problems = [
            Problem("bad-concept", "error", place, f'"{typed}" is not a concept id. {advice}')
            for typed in (*concepts, *excluded)
            if not is_concept(typed)
        ]
        terms: dict[str, str] = {}
        kinds: tuple[Kind, ...] = ("umls", "omop")
        for kind in kinds:
            wanted, unwanted = _ids(concepts, kind), _ids(excluded, kind)
            if not wanted:
                message = "is excluded, but no concept is of its terminology. Exclude by the same kind of id."
                problems += [Problem("bad-concept", "error", place, f"{root} {message}") for root in unwanted]
            elif isinstance(release := self._release(kind), Problem):
                problems.append(release)
            else:
                found, faults = self._expand(release, kind, wanted, unwanted, place)
                terms, problems = found | terms, problems + faults
        return terms, problems

    def _expand(
        self, release: Release, kind: Kind, wanted: list[str], unwanted: list[str], place: str
    ) -> tuple[dict[str, str], list[Problem]]:
        roots = list(dict.fromkeys(wanted + unwanted))
        families = release.families(roots)
        left_out = {concept for root in unwanted for concept, _ in families.get(root, ())}
        unknown = f"is not in the files of terminology.{kind}. Check the id, or install a release that has it."
        faults = [("unknown-concept", f"{root} {unknown}") for root in roots if root not in families]
        kept: set[tuple[str, str]] = set()
        for root in filter(families.__contains__, wanted):
            named = {(concept, term) for concept, name in families[root] if name and (term := as_in_notes(name))}
            remaining = {pair for pair in named if pair[0] not in left_out}
            kept |= remaining
            if not named:
                narrowed = " widen umls_sources," if kind == "umls" and self._site.terminology.umls_sources else ""
                remedy = f"Install a source in that language,{narrowed} or type the terms in the recipe."
                language = export_language(self._site.language).name
                faults.append(("no-terms", f"{root} and its descendants have no {language} term. {remedy}"))
            elif not remaining:
                faults.append(("no-terms", f"the excluded concepts leave nothing of {root}. Exclude narrower ones."))
        problems = [Problem(code, "error", place, message) for code, message in faults]
        problems += [
            Problem("no-hierarchy", "warning", place, f"{root} is taken without descendants. {_HIERARCHIES[kind]}")
            for root in release.without_hierarchy([root for root in roots if root in families])
        ]
        terms: dict[str, str] = {}
        for concept, term in sorted(kept, key=lambda pair: (pair[0] not in wanted, pair)):
            terms.setdefault(term, concept)
        return terms, problems

    def _release(self, kind: Kind) -> Release | Problem:
        if kind not in self._releases:
            try:
                self._releases[kind] = self._open(kind)
            except TerminologyError as error:
                code, message = error.args
                place = self._site.place(("terminology", kind))
                self._releases[kind] = Problem(code, "error", place, f"terminology.{kind}: {message}")
        return self._releases[kind]

    def _open(self, kind: Kind) -> Release:
        site, files = self._site, self._site.terminology
        if kind == "umls" and files.umls:
            return Umls(site.resolve(files.umls), site.language, files.umls_sources)
        if kind == "omop" and files.omop:
            return Omop(site.resolve(files.omop), site.language)
        message = f"it is not set, and the recipe names {kind.upper()} concepts. Add `terminology: {{{kind}: FOLDER}}`."
        raise TerminologyError("missing-terminology", message)


def _ids(typed: list[str], kind: Kind) -> list[str]:
    ids = (term.strip().upper().lstrip("0") or "0" for term in typed if is_concept(term))
    return list(dict.fromkeys(concept for concept in ids if concept.startswith("C") == (kind == "umls")))

"""`recipe synonyms`."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from recipe.api.files import Files, load_files
from recipe.core.manifest import write_manifest
from recipe.core.progress import Progress, no_progress
from recipe.core.run import AnyPath
from recipe.core.version import versions
from recipe.corpus.reading import Corpus, read_corpus
from recipe.engine.run_folder import RunFolder, open_run
from recipe.engine.workspace import Workspace
from recipe.find.synonyms import Concepts, Synonyms, choose_concepts, load_proposer
from recipe.kinds.search_kind import SearchKind
from recipe.report.page import write_page
from recipe.report.vocabulary_map import HEIGHT, WIDTH, Point, vocabulary_map
from recipe.text.synonyms.proposals import Proposal
from recipe.text.synonyms.wording import TooFewWords
from recipe_adapters.draft_blanks import refuse_blanks
from recipe_adapters.lexicon import Lexicon, lexicon_path, load_lexicon, record_all
from recipe_adapters.problems import Problem, stop_on_errors
from recipe_adapters.proposals_file import read_answers, refuse_to_overwrite, write_proposals
from recipe_adapters.site import AnySite

PROPOSALS = "proposals.csv"


@dataclass(frozen=True)
class SynonymsRun:
    folder: Path
    manifest: dict[str, Any]
    lexicon: Path
    proposals: list[Proposal]  # still undecided
    written: Path | None

    @property
    def report(self) -> Path:
        return self.folder / "report.html"


def synonyms(
    site: AnySite,
    out: AnyPath,
    concepts: Sequence[str] = (),
    *,
    to: AnyPath | None = None,
    answers: AnyPath | None = None,
    review: Callable[[Synonyms], None] | None = None,
    progress: Progress = no_progress,
) -> SynonymsRun:
    """Propose synonyms from the site's notes, and report what its lexicon adds.

    It records the decisions in `answers`, lets `review` take more, and writes the undecided proposals to `to`. With
    none of the three, they go to `out`/proposals.csv.
    """
    files = _load(site)
    chosen = _choose(files, concepts)
    written = Path(to) if to else None if answers or review else Path(out) / PROPOSALS
    if answers:
        record_all(files.site, read_answers(Path(answers)))
    lexicon = load_lexicon(files.site, missing_ok=True)
    if written:
        refuse_to_overwrite(written, lexicon)
    with _reading(files, Path(out), progress) as (folder, corpus):
        proposals: list[Proposal] = []
        points: list[Point] = []
        try:
            found = Synonyms(files.site, chosen, load_proposer(folder.work, files.site.language, files.recipe.seed))
        except TooFewWords as error:
            if written or review:
                raise
            corpus.problems.append(Problem("too-few-words", "warning", "notes", str(error)))
        else:
            if review:
                review(found)
            progress("Proposing synonyms", 0, 1)
            proposals, lexicon = found.proposals(), load_lexicon(files.site, missing_ok=True)
            points = vocabulary_map(found, lexicon, proposals)
            progress("Proposing synonyms", 1, 1)
        if written:
            refuse_to_overwrite(written, lexicon)  # it may have been saved meanwhile
            write_proposals(written, map(_row, proposals))
        manifest = write_manifest(folder.next, _manifest(files, corpus, folder.work, lexicon, len(proposals)))
        write_page(
            "synonyms.html",
            folder.next / "report.html",
            manifest,
            points=points,
            size=(WIDTH, HEIGHT),
            question=files.kind.question_column,
        )
        folder.publish({})
    return SynonymsRun(folder.path, manifest, lexicon_path(files.site), proposals, written)


def open_synonyms(
    site: AnySite, out: AnyPath, concepts: Sequence[str] = (), *, progress: Progress = no_progress
) -> Synonyms:
    """Proposals and decisions for a program to hold. `out` keeps the vectors, as for `synonyms`."""
    files = _load(site)
    chosen = _choose(files, concepts)
    with _reading(files, Path(out), progress) as (folder, _):
        return Synonyms(files.site, chosen, load_proposer(folder.work, files.site.language, files.recipe.seed))


def _load(site: AnySite) -> Files:
    refuse_blanks(site)
    return load_files(site)


def _choose(files: Files, concepts: Sequence[str]) -> Concepts:
    recipes = [kind.worded() for kind in (files.kind, *files.kind.uses.values()) if isinstance(kind, SearchKind)]
    return choose_concepts(recipes, [concepts] if isinstance(concepts, str) else concepts)


@contextmanager
def _reading(files: Files, out: Path, progress: Progress) -> Iterator[tuple[RunFolder, Corpus]]:
    with open_run(out, "synonyms", files.site.resources.workers, progress, (), files.recipe.task) as folder:
        with folder.work.timed("read"):
            corpus = read_corpus(files.site, files.recipe, folder.work, None)
        stop_on_errors(corpus.problems)
        yield folder, corpus


def _row(one: Proposal) -> tuple[object, ...]:
    return one.term, one.synonym_of, one.concept, one.clue, one.mentions, one.patients, "\n".join(one.examples)


def _manifest(files: Files, corpus: Corpus, work: Workspace, lexicon: Lexicon, undecided: int) -> dict[str, Any]:
    accepted = sum(len(concept.accepted) for concept in lexicon.concepts.values())
    rejected = sum(len(concept.rejected) for concept in lexicon.concepts.values())
    without = _patients_found(files, corpus, work, Lexicon())
    with_it = _patients_found(files, corpus, work, lexicon) if accepted else without
    return {
        "command": "synonyms",
        "site": files.site.site,
        "recipe": files.recipe.model_dump(mode="json", by_alias=True),
        "versions": versions(),
        "hashes": {"lexicon": lexicon.content_hash},
        "counts": corpus.counts,
        "problems": [asdict(problem) for problem in corpus.problems],
        "timings": work.timings,
        "lexicon": {"accepted": accepted, "rejected": rejected, "undecided": undecided},
        "extraction": {name: {"without": count, "with": with_it[name]} for name, count in without.items()},
    }


def _patients_found(files: Files, corpus: Corpus, work: Workspace, lexicon: Lexicon) -> dict[str, int]:
    """By the dry run. Its tables are rolled back, so that another can follow without reading the notes again."""
    kind = files.kind
    if not isinstance(kind, SearchKind):
        return {}
    stages = kind.stages(files.site, files.recipe, replace(corpus, problems=[]), work, lexicon=lexicon)
    work.db.begin()
    stages.check(for_training=False, federated=False)
    stop_on_errors(stages.corpus.problems)
    stages.preview()
    work.db.rollback()
    return kind.patients_found(stages.figures())

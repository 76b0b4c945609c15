"""Streams a UMLS release or an OMOP vocabulary into a temporary database. Ids are text outside it."""

import csv
import glob
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import duckdb

from recipe_adapters.database import hide_progress_bar
from recipe_adapters.installed_languages import export_language
from recipe_adapters.problems import did_you_mean

_MRCONSO = "cui lat ts lui stt sui ispref aui saui scui sdui sab tty code str srl suppress cvf end_of_line"
_MRREL = "cui1 aui1 stype1 rel cui2 aui2 stype2 rela rui srui sab sl rg dir suppress cvf end_of_line"


class TerminologyError(Exception):
    """Takes a code and a message."""


class Release:
    """Subclasses fill `names(concept, term)`, where a term that the site does not want is null, and write FAMILY."""

    FAMILY: ClassVar[str]  # `family(root, concept)`: each of `roots`, with itself and its descendants
    ID_TYPE: ClassVar[str]

    def __init__(self, folder: Path) -> None:
        try:
            self._files = {path.name.upper(): path for path in sorted(folder.iterdir())}
        except OSError:
            message = "it is not a folder that can be opened. Paths are relative to the site file."
            raise TerminologyError("missing-terminology", message) from None
        scratch = TemporaryDirectory(prefix="siterecipe-")
        self._db = duckdb.connect(
            Path(scratch.name, "terminology.duckdb"),
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "preserve_insertion_order": False,
                "memory_limit": "1GB",
                "threads": 4,
            },
        )
        weakref.finalize(self, _discard, self._db, scratch)
        hide_progress_bar(self._db)

    def families(self, roots: Sequence[str]) -> dict[str, list[tuple[str, str | None]]]:
        """The concepts and terms at and under each root. An unknown root is left out."""
        query = f"""
            WITH RECURSIVE roots AS (
                SELECT DISTINCT concept AS root FROM names
                WHERE concept IN (SELECT try_cast(unnest($roots) AS {self.ID_TYPE}))),
            {self.FAMILY}
            SELECT DISTINCT root::TEXT, concept::TEXT, term FROM family JOIN names USING (concept)"""
        found: dict[str, list[tuple[str, str | None]]] = {}
        for root, concept, term in self._db.execute(query, {"roots": list(roots)}).fetchall():
            found.setdefault(root, []).append((concept, term))
        return found

    def without_hierarchy(self, roots: Sequence[str]) -> list[str]:
        """The roots whose descendants these files cannot give."""
        return [] if self._column("FROM edges LIMIT 1") else list(roots)

    def _column(self, query: str, **parameters: object) -> list[str]:
        return [row[0] for row in self._db.execute(query, parameters).fetchall()]

    def _file(self, name: str) -> Path:
        if name.upper() not in self._files:
            message = f"the folder has no {name}. Name the folder that holds it, or add the file."
            raise TerminologyError("missing-terminology", message)
        return self._files[name.upper()]

    def _load(
        self, path: Path, columns: list[str], delimiter: str, header: bool, statement: str, **parameters: object
    ) -> None:
        """Run a statement in which {file} is the file's rows, as text."""
        file = """read_csv($path, columns = $columns, delim = $delimiter, quote = $quote, escape = $quote,
            header = $header, auto_detect = false, hive_partitioning = false, strict_mode = true)"""
        parameters |= {
            "path": glob.escape(str(path)),
            "columns": dict.fromkeys(columns, "VARCHAR"),
            "delimiter": delimiter,
            "quote": '"' if delimiter in ",;" else "",  # only a database's own export is quoted
            "header": header,
        }
        with _reading(path):
            self._db.execute(statement.format(file=file), parameters)


class Umls(Release):
    ID_TYPE = "TEXT"
    FAMILY = """family(root, concept) AS (
        SELECT root, root FROM roots
        UNION SELECT root, child FROM family JOIN edges ON parent = concept)"""  # UNION stops at a cycle

    def __init__(self, folder: Path, language: str, sources: Sequence[str]) -> None:
        super().__init__(folder)
        names, relations = self._file("MRCONSO.RRF"), self._file("MRREL.RRF")
        sources = [source.upper() for source in sources]
        wanted = "coalesce(suppress, 'N') = 'N' AND (len($sources) = 0 OR list_contains($sources, sab))"

        statement = f"""CREATE TABLE names AS
            SELECT cui AS concept, sab, CASE WHEN lat = $lat AND {wanted} THEN str END AS term FROM {{file}}"""
        lat = export_language(language).umls_code
        self._load(names, _MRCONSO.split(), "|", False, statement, sources=sources, lat=lat)
        self._check_sources(names, sources)

        # REL is what the second concept is to the first: in `A|CHD|B`, B is the child.
        statement = f"""CREATE TABLE edges AS
            SELECT if(rel = 'CHD', cui1, cui2) AS parent, if(rel = 'CHD', cui2, cui1) AS child
            FROM {{file}} WHERE rel IN ('CHD', 'PAR') AND {wanted}"""
        self._load(relations, _MRREL.split(), "|", False, statement, sources=sources)

    def _check_sources(self, path: Path, sources: list[str]) -> None:
        present = self._column("SELECT DISTINCT sab FROM names WHERE sab NOT NULL ORDER BY sab")
        if not present:
            raise _damaged(path)
        for source in sources:
            if source not in present:
                remedy = did_you_mean(source, present) or " Remove it, or install it."
                raise TerminologyError("unknown-source", f"{path.name} lacks {source}, of umls_sources.{remedy}")


class Omop(Release):
    ID_TYPE = "BIGINT"
    FAMILY = """tops(root, concept) AS (
            SELECT root, root FROM roots UNION SELECT root, standard FROM roots JOIN maps ON source = root),
        family AS (FROM tops UNION SELECT root, child FROM tops JOIN edges ON parent = concept)"""

    def __init__(self, folder: Path, language: str) -> None:
        super().__init__(folder)
        concepts, synonyms, ancestors = (
            self._file(f"{table}.csv") for table in ("CONCEPT", "CONCEPT_SYNONYM", "CONCEPT_ANCESTOR")
        )
        self._db.execute("""
            CREATE TABLE names (concept BIGINT, term TEXT, is_outside_hierarchy BOOLEAN);
            CREATE TABLE edges (parent BIGINT, child BIGINT);
            CREATE TABLE maps (source BIGINT, standard BIGINT)""")
        name = "concept_name" if language == "en" else "NULL"  # OMOP names its concepts in English
        self._insert(concepts, f"names SELECT concept_id, {name}, coalesce(standard_concept, '') NOT IN ('S', 'C')")
        self._insert(
            synonyms,
            "names SELECT concept_id, concept_synonym_name, false",
            f"language_concept_id = '{export_language(language).omop_concept}'",
        )
        self._insert(ancestors, "edges SELECT ancestor_concept_id, descendant_concept_id")
        if relationships := self._files.get("CONCEPT_RELATIONSHIP.CSV"):
            self._insert(
                relationships,
                "maps SELECT concept_id_1, concept_id_2",
                "relationship_id = 'Maps to' AND concept_id_1 != concept_id_2"
                " AND coalesce(invalid_reason, '') NOT IN ('D', 'U')",
            )

    def without_hierarchy(self, roots: Sequence[str]) -> list[str]:
        query = """SELECT concept::TEXT FROM names ANTI JOIN maps ON source = concept
            WHERE is_outside_hierarchy AND concept IN (SELECT try_cast(unnest($roots) AS BIGINT)) ORDER BY 1"""
        return super().without_hierarchy(roots) or self._column(query, roots=list(roots))

    def _insert(self, path: Path, selection: str, condition: str = "true") -> None:
        with _reading(path), path.open(encoding="utf-8-sig") as file:
            header = file.readline(10_000)
            delimiter = max("\t,;", key=header.count)
            columns = next(csv.reader([header], delimiter=delimiter))
        self._load(path, columns, delimiter, True, f"INSERT INTO {selection} FROM {{file}} WHERE {condition}")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, duckdb.OperationalError):
        message = f"{path.name} cannot be read. Check its permissions, and the room in the temporary folder."
        raise TerminologyError("unreadable-terminology", message) from None
    except (UnicodeError, csv.Error, duckdb.Error):
        raise _damaged(path) from None


def _damaged(path: Path) -> TerminologyError:
    message = f"{path.name} is cut short, lacks its usual columns or is not UTF-8. Copy it again from the release."
    return TerminologyError("damaged-terminology", message)


def _discard(database: duckdb.DuckDBPyConnection, scratch: "TemporaryDirectory[str]") -> None:
    database.close()
    scratch.cleanup()

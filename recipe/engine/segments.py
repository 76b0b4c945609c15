"""The files of a job's cache. A segment has one for each output, and one for its contents.

The contents list the notes that the segment was computed from, each with a hash of all its patient's notes.
"""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from recipe.core.checksums import fingerprint, sha256_of
from recipe.engine.file_names import new_name
from recipe_adapters.output_files import draft_folder, replace_file

CONTENTS = "contents"


@dataclass(frozen=True)
class Segments:
    folder: Path
    outputs: Sequence[str]

    def names(self) -> list[str]:
        return sorted(_segment_of(path) for path in self.folder.glob(f"*.{CONTENTS}.parquet"))

    def file(self, segment: str, output: str) -> Path:
        return self.folder / f"{segment}.{output}.parquet"

    @contextmanager
    def writing(self) -> Iterator[dict[str, Path]]:
        """Where to write each output and the contents. The files then get a name that ends with their checksum."""
        with draft_folder(self.folder) as unfinished:
            drafts = {output: unfinished / output for output in (*self.outputs, CONTENTS)}
            yield drafts
            segment = f"{new_name()}-{_checksum(drafts.values())}"
            for output, draft in drafts.items():  # the contents come last, and mark the segment as whole
                replace_file(draft, self.file(segment, output))

    def write(self, tables: Sequence[pa.Table]) -> None:
        with self.writing() as drafts:
            for draft, table in zip(drafts.values(), tables, strict=True):
                pq.write_table(table, draft, compression="lz4")

    def remove(self, segment: str) -> None:
        for output in (CONTENTS, *self.outputs):
            self.file(segment, output).unlink()

    def drop_damaged(self) -> None:
        """Leaves only the segments that are as they were written."""
        intact = set(filter(self._is_intact, self.names()))
        for path in self.folder.iterdir():
            if path.is_dir():  # the drafts of a run that was killed
                shutil.rmtree(path)
            elif _segment_of(path) not in intact:
                path.unlink()

    def _is_intact(self, segment: str) -> bool:
        files = [self.file(segment, output) for output in (*self.outputs, CONTENTS)]
        try:
            return segment.endswith(f"-{_checksum(files)}")
        except OSError:
            return False


def _segment_of(path: Path) -> str:
    return path.name.partition(".")[0]


def _checksum(files: Iterable[Path]) -> str:
    return fingerprint([sha256_of(path) for path in files])[:16]  # short, as Windows limits a path's length

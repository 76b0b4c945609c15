"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

SiteFile = Annotated[Path, typer.Argument(metavar="SITE.YAML", help="The site file.")]
RunFolder = Annotated[Path, typer.Argument(metavar="DIR", help="A run's folder.")]
MovedSite = Annotated[Path | None, typer.Option(help="The site file, if it has moved since the run.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Excerpts = Annotated[int, typer.Option(min=0, help="Quote this many passages of notes per event in the report.")]
Sample = Annotated[int | None, typer.Option(min=1, metavar="N", help="Look for dates in N patients' notes only.")]
ShowValues = Annotated[bool, typer.Option("--show-values", help="List the commonest codes and note types.")]
Share = Annotated[bool, typer.Option("--share", help="Print only problem codes and masked counts, to send out.")]
ForgetRemoved = Annotated[
    bool,
    typer.Option(
        "--forget-removed",
        help="Confirm that a source has lost over a tenth of its rows since the last run, and delete the review "
        "answers of removed patients and notes, however many.",
    ),
]
RecipeName = Annotated[str, typer.Argument(metavar="RECIPE", help="A recipe file, or a built-in recipe or part.")]
TrainedModel = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A run's model folder, for event dates and for what is learned.")
]
BorrowedSite = Annotated[
    Path | None, typer.Option(metavar="SITE.YAML", help="Use this site's language, lexicon and terminology.")
]
LexiconFile = Annotated[Path | None, typer.Option(metavar="FILE", help="A lexicon of synonyms.")]

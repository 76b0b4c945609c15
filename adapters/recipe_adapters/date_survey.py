"""A look at the first dates of each source, for a column whose bare numbers could be read in two ways."""

from contextlib import closing
from datetime import date
from itertools import islice
from pathlib import Path

import pyarrow as pa

from recipe_adapters.date_columns import first_day
from recipe_adapters.day_numbers import OtherDates
from recipe_adapters.ledger import Ledger
from recipe_adapters.mapping import Context, Mapping
from recipe_adapters.schema import EVENTS, NOTES, PERSONS
from recipe_adapters.site import Site, Source
from recipe_adapters.sources.parts import Parts

_BATCHES_OF_A_SOURCE = 20


def survey_dates(site: Site, scratch: Path | None) -> OtherDates:
    """Faults are passed over here, since the reading itself reports them."""
    dates = OtherDates()
    if isinstance(site.index_date, date):
        dates.days.append(site.index_date)
    for sources, schema in ((site.notes, NOTES), (site.events, EVENTS), (site.persons, PERSONS)):
        for source in sources:
            if not source.in_spark:
                _add_dates(dates, site, source, schema, scratch)
    return dates


def _add_dates(dates: OtherDates, site: Site, source: Source, schema: pa.Schema, scratch: Path | None) -> None:
    mapping = Mapping(site, source, schema, Ledger(), Context(scratch=scratch))
    ((field, column),) = mapping.dates.items()
    days = dates.births if field == "birth_date" else dates.days
    parts = Parts(site, source, mapping.columns, _ignore).find()
    with closing(mapping.read(parts, _ignore)) as batches:
        for batch in islice(batches, _BATCHES_OF_A_SOURCE):
            days += map(first_day, batch[field].drop_null().unique().cast(pa.string()).to_pylist())
    if column.origin:
        dates.origins.add(column.origin)


def _ignore(*_: object) -> None:
    pass

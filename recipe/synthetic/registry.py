"""A tumour registry that has only some of a hospital's patients, and a few mistakes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from recipe.synthetic.exports import csv_rows
from recipe.synthetic.story import Story

REGISTERED = 0.6  # of the patients
MISTAKEN = 0.015  # of the cells

KNOWN = """
known:  # the registry has some of the patients, and a few mistakes
  source: registry/tumeurs.csv
  columns: {person_id: IPP, site: TOPO, side: LAT, operated: CHIR}
  values:
    side: {droit: 1, gauche: 2, unknown: 9}
    operated: {"yes": O, "no": N}
"""  # for a site file

_SITES = {"breast": "C50", "colon": "C18", "lung": "C34", "stomach": "C16", "prostate": "C61", "uterus": "C54"}
_PAIRED_ORGANS = ("breast", "lung")
_CODES = (  # for each column, the registry's code for each value
    {site: f"{site}.9" for site in _SITES.values()},
    {"droit": "1", "gauche": "2"},
    {"yes": "O", "no": "N"},
)

AddPatient = Callable[[str, Story, str], None]  # person_id, story, and the side as the notes write it


@contextmanager
def open_registry(folder: Path, rng: Random) -> Iterator[AddPatient]:
    """Writes `registry/tumeurs.csv`, and every patient's true values in `truth/registry.csv`."""
    (folder / "registry").mkdir(exist_ok=True)
    with (
        csv_rows(folder / "registry" / "tumeurs.csv", ("IPP", "TOPO", "LAT", "CHIR"), delimiter=";") as add_row,
        csv_rows(folder / "truth" / "registry.csv", ("person_id", "site", "side", "operated")) as add_truth,
    ):

        def add_patient(person_id: str, story: Story, side: str) -> None:
            values = _true_values(story, side)
            add_truth((person_id, *values))
            if rng.random() < REGISTERED:
                add_row((person_id, *(_cell(rng, *pair) for pair in zip(values, _CODES, strict=True))))

        yield add_patient


def _true_values(story: Story, side: str) -> tuple[str, str, str]:
    is_operated = any(fact.kind.startswith("surgery") and fact.cancer == story.cancer for fact in story.events)
    return _SITES[story.cancer], side if story.cancer in _PAIRED_ORGANS else "", "yes" if is_operated else "no"


def _cell(rng: Random, value: str, codes: dict[str, str]) -> str:
    if not value:
        return "9"
    if rng.random() < MISTAKEN:
        value = rng.choice([other for other in codes if other != value])
    return codes[value]

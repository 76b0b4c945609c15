from typing import Literal

import pytest
from pydantic import Field, field_validator

from recipe_adapters.errors import ConfigError
from recipe_adapters.site import load_site
from recipe_adapters.yaml_files import Settings, load_yaml


class Event(Settings):
    keep: Literal["all", "best"] = "all"
    days: int = Field(default=0, ge=0)


class Recipe(Settings):
    name: str
    events: dict[str, Event] = Field(default_factory=dict)
    limit: float | None = 1.0

    @field_validator("name")
    @classmethod
    def no_spaces(cls, name):
        if " " in name:
            raise ValueError("use no spaces")
        return name


@pytest.fixture
def write(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
        return tmp_path / "a.yaml"

    return write


def mistakes(path, load=lambda path: load_yaml(path, Recipe)):
    with pytest.raises(ConfigError) as caught:
        load(path)
    return str(caught.value).replace(str(path), "a.yaml").splitlines()


@pytest.mark.parametrize("name", ["no", "00123", "250.00", "2020-03-12", "1e3", "12:30"])
def test_scalars_stay_text(write, name):
    assert load_yaml(write(f"name: {name}"), Recipe).name == name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_windows_files(write, encoding):
    assert load_yaml(write("name:\texérèse\t\r\nlimit: 2\r\n", encoding), Recipe) == Recipe(name="exérèse", limit=2)


def test_blank_keys_letter_case_and_merges(write):
    text = "name: a\nlimit:\nevents:\n  a: &a {keep: BEST, days: 3}\n  b:\n  c: {<<: *a, days: 4}\n  d: {keep: }"
    recipe = load_yaml(write(text), Recipe)
    assert recipe.limit is None
    assert [(e.keep, e.days) for e in recipe.events.values()] == [("best", 3), ("all", 0), ("best", 4), ("all", 0)]


def test_every_mistake_is_listed(write):
    text = "name: a b\nevents:\n  biopsy:\n    keep: bets\n    dayz: 1\n  onset: {days: -1}\nlimit: 1\nlimit: 2"
    assert mistakes(write(text)) == [
        "a.yaml, line 1: name: use no spaces.",
        'a.yaml, line 4: events.biopsy.keep must be one of: all, best. Did you mean "best"?',
        'a.yaml, line 5: events.biopsy.dayz is not a known key. Did you mean "days"?',
        "a.yaml, line 6: events.onset.days must be greater than or equal to 0.",
        "a.yaml, line 8: limit is already set on line 7. Keep one of the two.",
    ]


def test_a_misspelt_key_is_not_also_missing(write):
    assert mistakes(write("nme: a")) == ['a.yaml, line 1: nme is not a known key. Did you mean "name"?']


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 12))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# nothing\n", "is empty"),
        ("events:\n\tbiopsy: {}", "line 2: this is not valid YAML. Use ordinary spaces"),
        ('name: "C:\\data\\SECRET"', "backslash"),
        ('name: "SECRET\nlimit: 1\n', "line 1: this is not valid YAML. Close the quote"),
        ("name: *SECRET", "starts with *"),
        ("name: !SECRET a", "tags"),
        ("name: a\nlimit: SECRET", "limit must be a number"),
        ("name: a\npassword: SECRET", "password is not a known key"),
        ("name: a\nevents: {a: {password:SECRET}}", "Put a space"),
        ("name: a\nevents: {a: {keep: SECRET}}", "must be one of"),
        ("name:SECRET", "space after the colon"),
        ("name: a\n---\nname: b", "line 2: this is not valid YAML. Keep one document"),
        ("a: &a [*a]", "alias holds itself"),
        pytest.param("a: " + "[" * 100_000, "levels deep", id="nesting"),
        pytest.param(BOMB, "aliases are expanded", id="aliases"),
        pytest.param("#" * 1_000_001, "characters", id="size"),
    ],
)
def test_bad_files_name_the_cause_and_no_value(write, text, expected):
    message = "\n".join(mistakes(write(text)))
    assert expected in message
    assert "SECRET" not in message


def test_site_defaults_and_short_forms(write, tmp_path):
    site = load_site(
        write(
            "site: no\nrecipe: r\nlanguage: FR\ntimezone: europe/paris\nnotes: a.csv\nevents:\n"
            "note_types: {pathology: 012}\nresources: {encoder: models\\mini, device: CPU}"
        )
    )
    assert (site.site, site.date_order, site.timezone, site.events) == ("no", "dmy", "Europe/Paris", [])
    assert (site.notes[0].source, site.note_types) == ("a.csv", {"pathology": ["012"]})
    assert (site.resources.encoder, site.path) == (tmp_path / "models/mini", tmp_path / "a.yaml")


def test_site_mistakes(write):
    text = (
        "site: a\nrecipe: r\nlanguage: en\nnotes:\n  source: postgresql://me:SECRET@db/x\n  columns: {txt: A}\n"
        "events:\n  - source: a.csv\n  - event_type: b\ntimezone: Europe/Pari"
    )
    assert mistakes(write(text), load_site) == [
        "a.yaml, line 1: date_order: a site in English must say how 03/04/2020 is read: "
        "add `date_order: mdy` or `dmy`.",
        "a.yaml, line 5: notes.source: give a file, a glob or a folder on this machine, not an address; "
        "for SQL, see `database`.",
        'a.yaml, line 6: notes.columns.txt is not a known key. Did you mean "text"?',
        "a.yaml, line 9: events[2]: give one of source, database and adapter.",
        'a.yaml, line 10: timezone: not a time zone such as Europe/Paris. Did you mean "Europe/Paris"?',
    ]

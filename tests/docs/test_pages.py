"""What the pages tell a reader to type or follow exists."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
import typer.main
import yaml

import recipe
from recipe.cli.main import app
from recipe.kinds.registry import load_recipe
from recipe_adapters.site import Site, load_site

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
COMMANDS = typer.main.get_command(app)
SMALLEST_SITE = {"site": "north", "recipe": "biopsy-date", "language": "fr", "notes": "notes.csv"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def blocks(*languages):
    return [(page, code) for page, text in PAGES.items() for kind, code in FENCE.findall(text) if kind in languages]


def cases(found):
    assert found
    return [pytest.param(code, id=page.name) for page, code in found]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def typed_lines():
    return [
        (page, line.strip())
        for page, code in blocks("", "sh", "console")
        for line in code.replace("\\\n", " ").splitlines()
        if line.strip().startswith("recipe ")
    ]


def quoted_lines():
    spans = ((page, " ".join(span.split())) for page in PAGES for span in re.findall(r"`([^`]+)`", prose(page)))
    return [(page, span) for page, span in spans if re.match(r"recipe [a-z]", span)]


def read(line):
    """The command and the arguments of a line, with a synopsis's optional parts."""
    words = shlex.split(re.sub(r"(?<= )\[|\](?= |$)", "", line), comments=True)[1:]
    command, arguments = COMMANDS, ["1" if word == "N" else word for word in words]
    while arguments and hasattr(command, "commands"):
        command = command.commands[arguments.pop(0)]
    return command, arguments


@pytest.mark.parametrize("line", cases(typed_lines()))
def test_a_command_to_type_parses(line):
    command, arguments = read(line)
    assert command.make_context(command.name, arguments).params


@pytest.mark.parametrize("line", cases(quoted_lines()))
def test_a_command_named_in_a_sentence_has_those_options(line):
    command, arguments = read(line)
    known = {name for parameter in command.params for name in (*parameter.opts, *parameter.secondary_opts)}
    assert {word for word in arguments if word.startswith("--")} <= known | {"--help"}


def test_the_reference_has_every_command():
    listed = [read(line)[0] for page, line in quoted_lines() if page.name == "commands.md"]
    every = [*COMMANDS.commands.values(), *COMMANDS.commands["federate"].commands.values()]
    assert [command.name for command in every if command.callback and command not in listed] == []


def test_the_reference_has_every_key_of_the_site_file():
    keys = re.findall(r"`(\w+)[.`]", PAGES[ROOT / "docs/your-data.md"])
    assert set(Site.model_fields) <= set(keys)


@each_page
def test_python_names_exist(page):
    names = set(re.findall(r"(?<![\w./-])(?<!from )recipe\.(\w+)", PAGES[page]))
    assert [name for name in names - {"yaml"} if not hasattr(recipe, name)] == []


def yaml_blocks(wanted):
    return cases([(page, code) for page, code in blocks("yaml") if wanted(set(yaml.safe_load(code)))])


@pytest.mark.parametrize("code", yaml_blocks(lambda keys: "task" in keys))
def test_a_recipe_loads(code, tmp_path):
    (tmp_path / "recipe.yaml").write_text(code, encoding="utf-8")
    typed = yaml.safe_load(code)
    loaded = load_recipe(tmp_path / "recipe.yaml", typed.get("language", "en")).recipe
    assert (loaded.name, loaded.task) == (typed["name"], typed["task"])


@pytest.mark.parametrize("code", yaml_blocks(lambda keys: keys & set(Site.model_fields) and "task" not in keys))
def test_a_site_file_or_a_part_of_one_loads(code, tmp_path):
    typed = yaml.safe_load(code)
    rest = "".join(f"{key}: {value}\n" for key, value in SMALLEST_SITE.items() if key not in typed)
    (tmp_path / "site.yaml").write_text(code + rest, encoding="utf-8")
    assert set(typed) <= load_site(tmp_path / "site.yaml").model_fields_set


def python_block(word):
    [code] = [code for page, code in blocks("python") if page.name == "reading.md" and word in code]
    return code


def test_the_date_finder_prints_what_the_page_says(capsys):
    code = python_block("find_dates")
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.M)


def test_the_edsnlp_pipe_gives_what_the_page_says():
    *setup, last = python_block("edsnlp").splitlines()
    names = {}
    exec("\n".join(setup), names)
    assert repr(eval(last, names)) == last.partition("# ")[2]


def test_the_quantity_is_what_the_page_says():
    code, names = python_block("measured"), {}
    exec(code, names)
    assert f"# {names['value'].value:.3f} mg/dL" in code


@pytest.mark.parametrize("code", cases([block for block in blocks("python") if block[1].startswith(">>>")]))
def test_a_python_prompt_answers_as_shown(code):
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(code, {}, "page", None, 0))
    assert result.attempted and not result.failed


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_links_lead_somewhere(page):
    assert [to.name for to, _ in links(page) if not to.exists()] == []


@each_page
def test_anchors_are_headings(page):
    assert [anchor for to, anchor in links(page) if anchor and to.exists() and anchor not in anchors(to)] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {to for to, _ in links(ROOT / "README.md")} == {ROOT / "README.md"}

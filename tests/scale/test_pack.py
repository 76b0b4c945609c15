import hashlib
import json
import os
import shutil
import subprocess
import sys

import pytest

import recipe
from recipe.core.recipe_file import LIBRARY
from recipe.kinds.registry import load_recipe
from recipe.learn.encoder import load_encoder

# It logs as well as raises, since a library may swallow the error. The call is stopped before it is made.
NO_NETWORK = """
import os, sys
def log(line):
    with open(os.environ["NETWORK_LOG"], "a") as file:
        print(line, file=file)
def refuse(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if host not in (None, "localhost", "127.0.0.1", "::1"):
        log(f"refused {host}")
        raise OSError("the network is off")
sys.addaudithook(refuse)
log("worker" if "popen_loky_posix" in " ".join(sys.orig_argv) else "process")
"""
COMMANDS = """
import recipe.engine.todo
from recipe.cli.main import app
recipe.engine.todo.SHARD_CHARACTERS = 20_000
for line in (
    "validate site.yaml",
    "run site.yaml --out run",
    "predict site.yaml --model run/model --out predicted",
    "evaluate predicted --gold gold.csv",
):
    assert not app(line.split(), standalone_mode=False), line
"""


@pytest.mark.slow
def test_a_closed_site_runs_everything_from_the_pack(clinic, encoder, tmp_path):
    clinic.recipe["model"] |= {"steps": 10, "encoder": str(shutil.copytree(encoder, tmp_path / "original"))}
    (tmp_path / "original" / "training_args.bin").touch()
    clinic.write()
    kind = load_recipe(clinic.folder / "recipe.yaml", "en")
    open_sites_hash = kind.recipe.content_hash(load_encoder(kind.encoder).weights_hash)
    recipe.pack(clinic.folder / "recipe.yaml", tmp_path / "pack", language="en")
    shutil.rmtree(tmp_path / "original")
    pack = (tmp_path / "pack").rename(clinic.folder / "carried")
    sums = dict(line.split("  ")[::-1] for line in (pack / "SHA256SUMS").read_text().splitlines())
    files = [path for path in pack.rglob("*") if path.is_file() and path.name != "SHA256SUMS"]
    assert sums == {str(path.relative_to(pack)): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    assert {path.suffix for path in files} == {".yaml", ".md", ".json", ".safetensors"}

    clinic.site |= {"recipe": "carried/recipe.yaml", "resources": {"workers": 2}}
    clinic.write()
    (tmp_path / "sitecustomize.py").write_text(NO_NETWORK)
    closed = {key: value for key, value in os.environ.items() if not key.upper().startswith("HF_")}
    closed = {key: value for key, value in closed.items() if not key.upper().endswith("_PROXY")}
    closed |= {"PYTHONPATH": str(tmp_path), "HF_HOME": str(tmp_path / "empty"), "NETWORK_LOG": str(tmp_path / "log")}
    closed["OMP_WAIT_POLICY"] = "PASSIVE"  # on a busy machine, spinning threads make training crawl
    done = subprocess.run([sys.executable, "-c", COMMANDS], cwd=clinic.folder, env=closed, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert set((tmp_path / "log").read_text().splitlines()) == {"process", "worker"}
    assert (
        json.loads((clinic.folder / "predicted" / "manifest.json").read_text())["hashes"]["recipe"] == open_sites_hash
    )

    # The hook itself, on an event that is only announced.
    announce = "import sys; sys.audit('socket.getaddrinfo', 'name.invalid', 80, 0, 0, 0)"
    assert subprocess.run([sys.executable, "-c", announce], env=closed, capture_output=True).returncode
    assert "refused name.invalid" in (tmp_path / "log").read_text()


def test_a_papers_method_keeps_its_settings(clinic, tmp_path):
    clinic.recipe |= {"method": "lrt", "events": {"surgery": {}, "biopsy": {}}}
    original = clinic.write().with_name("recipe.yaml")
    packed, typed = (
        load_recipe(path, "en").recipe for path in (recipe.pack(original, tmp_path / "p", language="en"), original)
    )
    assert packed.model_dump_json() == typed.model_dump_json()
    assert packed.content_hash() == typed.content_hash()


def test_a_recipe_without_an_encoder_is_packed_as_typed(tmp_path, cli):
    assert cli("pack", "breast-pathology", "--language", "fr", "--out", tmp_path).returncode == 0
    assert {path.name for path in tmp_path.iterdir()} == {"recipe.yaml", "README.md", "SHA256SUMS"}
    assert load_recipe(tmp_path / "recipe.yaml", "fr") == load_recipe(LIBRARY / "breast-pathology.yaml", "fr")


@pytest.mark.parametrize(
    ("name", "language", "cause"),
    [("biopsy", "fr", "neither a file nor"), ("biopsy-date", "de", "en or fr"), ("n2c2-2018", "fr", "language en")],
)
def test_a_wrong_call_leaves_nothing(tmp_path, name, language, cause):
    with pytest.raises(recipe.ConfigError, match=cause):
        recipe.pack(name, tmp_path / "pack", language=language)
    assert not (tmp_path / "pack").exists()

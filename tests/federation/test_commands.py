"""The commands of docs/federation.md, as processes on loopback."""

import re
import shlex
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml

import recipe

PAGE = (Path(__file__).parents[2] / "docs/federation.md").read_text()
COMMANDS = re.findall(r"^recipe .*", "\n".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)), re.MULTILINE)
SITES = ("north", "centre", "south")


class Consortium:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.address = f"127.0.0.1:{free.getsockname()[1]}"
        self.folder, self.processes, self.used = folder, [], set()
        self.terms = yaml.safe_load(self.local(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1]))

    def set_up(self, site_files):
        (self.folder / "recipe.yaml").write_bytes(site_files[0].with_name("recipe.yaml").read_bytes())
        self.finish(self.start("init"))
        for name, file in zip(SITES, site_files, strict=True):
            site = yaml.safe_load(file.read_text()) | {"site": name, **self.terms}
            file.write_text(yaml.safe_dump(site))
            file.parent.rename(self.folder / name)
            (self.folder / name / "ca.crt").write_bytes((self.folder / "hub/tls/ca.crt").read_bytes())
            self.finish(self.start("key", name))
            self.finish(self.start("enrol", name))

    def local(self, text, site="north"):
        return text.replace("hub.example.org:9443", self.address).replace("north", site)

    def start(self, word, site="north"):
        (command,) = (command for command in COMMANDS if word in command.split()[:3])
        self.used.add(command)
        log = self.folder / f"{word}-{site}-{len(self.processes)}.log"
        with log.open("w") as out:
            arguments = [sys.executable, "-m", *shlex.split(self.local(command, site))]
            process = subprocess.Popen(arguments, cwd=self.folder, stdout=out, stderr=out)
        process.log = log
        self.processes.append(process)
        return process

    def finish(self, process, status=0):
        assert process.wait(300) == status, process.log.read_text()
        return process.log.read_text()

    def wait_for(self, process, text):
        deadline = time.monotonic() + 200
        while text not in process.log.read_text():
            assert process.poll() is None and time.monotonic() < deadline, process.log.read_text()
            time.sleep(0.02)


@pytest.fixture
def consortium(tmp_path):
    found = Consortium(tmp_path)
    yield found
    for process in found.processes:
        process.kill()
        process.wait()


@pytest.fixture
def clinics(consortium, make_clinics):
    found = make_clinics(consortium.folder, 200, 120, 80)
    consortium.set_up([clinic.write() for clinic in found])
    return found


def weights(model):
    return {path.relative_to(model): path.read_bytes() for path in model.rglob("*.safetensors")}


@pytest.mark.services
def test_the_page_takes_three_sites_to_one_model_though_a_site_and_the_coordinator_are_killed(consortium, clinics):
    folder, start = consortium.folder, consortium.start
    assert "Ready to run" in consortium.finish(start("validate"))
    server, sites = start("serve"), {name: start("join", name) for name in SITES}
    consortium.wait_for(server, "transformer, round 2")
    sites["south"].kill()
    sites["south"].wait()
    sites["south"] = start("join", "south")
    consortium.wait_for(server, "student, round 2")
    server.kill()
    server.wait()
    resumed = consortium.finish(start("serve"))
    assert "transformer" not in resumed and "student, round 1" not in resumed
    for process in sites.values():
        assert "F1 federated" in consortium.finish(process)

    consortium.finish(start("simulate"))
    for model in (*(f"{name}/federated/model" for name in SITES), "simulated/model"):
        assert weights(folder / model) == weights(folder / "hub/model")
    assert (folder / "south/federated/model/model.json").read_text() == (folder / "hub/model/model.json").read_text()
    seen_by_coordinator = [*(folder / "hub").rglob("*"), *folder.glob("serve-*.log")]
    marker = clinics[0].marker.encode()
    assert not [path for path in seen_by_coordinator if path.is_file() and marker in path.read_bytes()]
    consortium.finish(start("run"))
    assert consortium.used == set(COMMANDS)


def run_with_a_site_killed(consortium, after_sums):
    """Then simulates the same federation."""
    start, deadline = consortium.start, time.monotonic() + 200
    server, sites = start("serve"), {name: start("join", name) for name in SITES}
    while len(list(consortium.folder.glob("hub/.work/cache/journal-*/step*.safetensors"))) < after_sums:
        assert server.poll() is None and time.monotonic() < deadline, server.log.read_text()
        time.sleep(0.01)
    assert sites["south"].poll() is None
    sites["south"].kill()
    sites["south"].wait()
    sites["south"] = start("join", "south")
    for process in (server, *sites.values(), start("simulate")):
        consortium.finish(process)


@pytest.mark.services
def test_variables_are_those_of_a_simulation_though_a_site_is_killed(consortium, make_registries):
    folder = consortium.folder
    registries = make_registries(folder, "task: variables\nvariables:\n  organ: {type: category}", 36, 36, 36)
    consortium.set_up([registry.site() for registry in registries])
    run_with_a_site_killed(consortium, after_sums=20)
    assert weights(folder / "hub/model") == weights(folder / "simulated/model") != {}
    for name in SITES:
        simulated = (folder / "simulated/sites" / name / "results.csv").read_text()
        assert (folder / name / "federated/results.csv").read_text() == simulated
        assert "Kidney" in simulated


@pytest.mark.services
def test_a_study_is_that_of_a_simulation_though_a_site_is_killed(consortium, make_study_sites):
    folder = consortium.folder
    consortium.set_up(make_study_sites(folder, 90, 60, 25)[:3])
    run_with_a_site_killed(consortium, after_sums=1)
    for name in ("attrition.csv", "table1.csv", "curves.csv"):
        assert (folder / "hub" / name).read_text() == (folder / "simulated" / name).read_text()
    assert "With a note,175," in (folder / "hub/attrition.csv").read_text()


@pytest.mark.services
@pytest.mark.usefixtures("clinics")
def test_a_changed_recipe_and_an_unknown_key_are_refused_and_the_federation_fails(consortium):
    folder, start = consortium.folder, consortium.start
    with (folder / "hub/federation.yaml").open("a") as settings:
        settings.write("round_timeout: 30\n")
    with (folder / "centre/recipe.yaml").open("a") as changed:
        changed.write("seed: 1\n")
    (folder / "south/site.key").unlink()
    consortium.finish(start("key", "south"))
    sites, server = {name: start("join", name) for name in SITES}, start("serve")
    assert "different recipes" in consortium.finish(sites["centre"], 1)
    assert "enrol" in consortium.finish(sites["south"], 1)
    assert re.search(r"centre: stopped.*other-recipe(.|\n)*south: not connected", consortium.finish(server, 1))
    assert "failed at the coordinator" in consortium.finish(sites["north"], 1)
    assert not (folder / "hub/model").exists()


def test_setting_up_refuses_what_would_lose_or_confuse_keys(tmp_path, clinic):
    hub, options = tmp_path / "hub", {"recipe": "biopsy-date", "language": "FR", "address": "localhost:9443"}
    with pytest.raises(recipe.ConfigError, match="a host and a port"):
        recipe.federate_init(hub, **options | {"address": "localhost"})
    recipe.federate_init(hub, **options)
    with pytest.raises(recipe.ConfigError, match="not an empty folder"):
        recipe.federate_init(hub, **options)
    public = recipe.federate_key(clinic.write())
    assert recipe.federate_enrol(hub, public) == recipe.federate_enrol(hub, public) == "clinic"
    with pytest.raises(recipe.ConfigError, match="clinic has this key"):
        recipe.federate_enrol(hub, public, name="other")
    with pytest.raises(recipe.ConfigError, match="private"):
        recipe.federate_enrol(hub, clinic.folder / "site.key")
    with pytest.raises(recipe.ConfigError, match="1 sites are enrolled"):
        recipe.federate_serve(hub)
    with pytest.raises(recipe.ConfigError, match=r"federation\.coordinator is missing"):
        recipe.federate_join(clinic.write(), tmp_path / "out")

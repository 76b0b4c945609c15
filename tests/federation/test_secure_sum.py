"""The leader and real members over the in-process line, with sums in place of training."""

import ast
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from flwr.common import bytes_to_ndarray, ndarray_to_bytes

import recipe_federation
from recipe.learn.team import Averaging
from recipe_adapters.errors import RecipeError
from recipe_adapters.site import Federation
from recipe_federation.audit import AuditLog
from recipe_federation.averaging import FederatedTeam, NotFinite
from recipe_federation.flower.patches import replace
from recipe_federation.flower.secure_sum import masks
from recipe_federation.journal import Journal
from recipe_federation.leader import Leader
from recipe_federation.member import Member
from recipe_federation.protocol import Identity
from recipe_federation.roster_team import RosterTeam
from recipe_federation.settings import FederationTerms
from recipe_federation.simulation import InProcessLine

IDENTITY = Identity(version="1", encoder="e", recipe="r")


def configs(message):
    return message.content.config_records.get("secaggplus_configs", {})


class Bench(InProcessLine):
    """`before` sees each message on its way to a site, and may change it or lose it. `after` sees each reply."""

    def __init__(self, folder, sites, identity=IDENTITY, journal="journal", **terms):
        self.folder, self.replies, self.stages = folder, [], []
        self.before, self.after = lambda message, site: True, lambda reply, site: None
        logs = {name: AuditLog(folder / f"{name}.jsonl") for name in "abcde"[:sites]}
        super().__init__({name: Member(IDENTITY, Federation(), True, log, folder / name) for name, log in logs.items()})
        terms = FederationTerms(**{"round_timeout": 3} | terms)
        self.journal = Journal(folder / journal)
        self.leader = Leader(self, list(self.members), identity, terms, self.journal, lambda *_: None)

    def send_and_receive(self, messages, timeout):
        self.stages += [configs(message).get("stage") for message in messages]
        kept = [message for message in messages if self.before(message, self._names[message.metadata.dst_node_id])]
        replies = super().send_and_receive(kept, timeout)
        for reply in replies:
            self.after(reply, self._names[reply.metadata.src_node_id])
        self.replies += replies
        return replies

    def run(self, program, team=lambda party: FederatedTeam(party, Averaging())):
        """`program(team, site)` runs for each site by its number, and for the coordinator with None."""
        members = list(self.members.values())

        def follow(number):
            with members[number].taking_part():
                return program(team(members[number]), number)

        with ThreadPoolExecutor(len(members)) as pool:
            for number in range(len(members)):
                pool.submit(follow, number)
            try:
                return program(team(self.leader), None)
            finally:
                for member in members:
                    member._last_word_sent = True
                    member.stop("over")

    def add(self, **options):
        return self.run(lambda team, site: team.add("x", [0 if site is None else 10**site] * 2), **options).tolist()

    def codes(self):
        return {json.loads(reply.content["said"]["json"])["code"] for reply in self.replies} - {""}

    def shares_given(self):
        return [reply for reply in self.replies if "shares" in configs(reply)]


@pytest.mark.parametrize("examples", [(100, 100, 100), (300_000, 300_000, 300_000), (300_000, 100, 1)])
@pytest.mark.parametrize("spread", [0, 1e-3, 0.05, 30])
def test_the_secure_mean_equals_the_plain_one(tmp_path, examples, spread):
    changes = np.random.default_rng(0).normal(0, spread, (3, 5000)).astype(np.float32)
    changes[:, :2] = [5 * spread, -5 * spread]  # every site at the edge of the range

    def program(team, site):
        own = (np.zeros(5000, np.float32), 0) if site is None else (changes[site], examples[site])
        return team.mean("round", *own, [site or 0])

    mean, figures = Bench(tmp_path, 3).run(program)
    assert np.abs(mean - np.average(changes, axis=0, weights=examples)).max() < 1e-4
    assert figures[0] == pytest.approx(np.average([0, 1, 2], weights=examples))


def test_counts_add_exactly_and_no_reply_shows_them(tmp_path):
    bench = Bench(tmp_path, 3)
    counts = np.array([[0, 1, 7, 900_000_001]] * 3)
    assert bench.run(lambda team, site: team.add("x", counts[site or 0])).tolist() == [0, 3, 21, 2_700_000_003]
    seen = [bytes_to_ndarray(configs(r)["masked_params"][0]) for r in bench.replies if "masked_params" in configs(r)]
    assert len(seen) == 3 and np.abs(seen).min() > 2**32
    logged = [json.loads(line)["kind"] for line in (tmp_path / "a.jsonl").read_text().splitlines()]
    stages = ("setup", "share_keys", "collect_masked_vectors", "unmask")
    assert [kind for kind in logged if kind != "status"] == [f"secure sum: {stage}" for stage in stages]


def test_masks_depend_on_the_whole_secret():
    # Flower's own generator gives these two the same masks, as it folds a secret to 32 bits.
    first, second = (masks(secret, 2**16, [(100_000,)])[0] for secret in (bytes(32), b"abcd" * 8))
    assert (first == second).mean() < 1e-3
    assert np.array_equal(first, masks(bytes(32), 2**16, [(100_000,)])[0])
    assert first.dtype == np.int16 and first.min() < -32_700 and first.max() > 32_700


@pytest.mark.parametrize("stage", ["setup", "share_keys", "collect_masked_vectors"])
def test_with_three_sites_a_lost_one_drops_the_sum_before_unmasking(tmp_path, stage):
    bench, lost = Bench(tmp_path, 3), []
    bench.before = lambda m, site: site != "c" or configs(m).get("stage") != stage or lost or lost.append(1)
    assert bench.add() == [111, 111]
    assert (bench.stages.count("setup"), bench.stages.count("unmask")) == (6, 3)


@pytest.mark.parametrize(
    ("stage", "total"), [("setup", 111), ("share_keys", 111), ("collect_masked_vectors", 111), ("unmask", 1111)]
)
def test_with_four_sites_the_sum_goes_on_without_one(tmp_path, stage, total):
    bench = Bench(tmp_path, 4)
    bench.before = lambda m, site: site != "d" or configs(m).get("stage") != stage or not bench.members.pop("d")
    assert bench.add() == [total, total]


def test_a_site_lost_between_the_two_sums_of_a_round_leaves_the_mean_of_the_others(tmp_path):
    bench = Bench(tmp_path, 4)
    bench.before = lambda m, site: site != "d" or not bench.journal.sums or not bench.members.pop("d")
    mean, _ = bench.run(lambda team, site: team.mean("r", np.full(3, (site or 0) / 100, np.float32), 50, []))
    assert mean == pytest.approx([0.01] * 3, abs=1e-4)


@pytest.mark.parametrize(("examples", "mean"), [(100, 0.01), (110, 0)])
def test_a_site_that_restarts_in_a_round_counts_only_if_its_data_is_the_same(tmp_path, examples, mean):
    first = Bench(tmp_path, 3, round_timeout=1)
    first.before = lambda message, site: not first.journal.sums
    with pytest.raises(RecipeError):
        first.run(lambda team, site: team.mean("r", np.float32([0.01]), 0 if site is None else 100, []))
    sizes = {None: 0, 0: examples, 1: 100, 2: 100}
    found, _ = Bench(tmp_path, 3).run(lambda team, site: team.mean("r", np.float32([0.01]), sizes[site], []))
    assert found == pytest.approx([mean], abs=1e-4)


def test_a_vector_of_the_wrong_shape_is_not_added(tmp_path):
    def shrink(reply, site):
        if site == "d" and "masked_params" in configs(reply):
            configs(reply)["masked_params"] = [ndarray_to_bytes(np.zeros(1, np.int64))]

    bench = Bench(tmp_path, 4)
    bench.after = shrink
    assert bench.add() == [111, 111]


@pytest.mark.parametrize(
    ("stage", "change", "code"),
    [
        ("setup", lambda asked: {"threshold": 2}, "too-few-sites"),
        ("setup", lambda asked: {"share_num": 6}, "bad-instruction"),
        ("setup", lambda asked: {"mod_range": 2}, "bad-instruction"),
        ("setup", lambda asked: {"threshold": "3"}, "bad-instruction"),
        ("collect_masked_vectors", lambda asked: {"srcs": asked["srcs"][:1]}, "too-few-sites"),
        ("unmask", lambda asked: {"active_nids": [100, 101]}, "too-few-sites"),
        ("unmask", lambda asked: {"active_nids": [100, 100, 100]}, "bad-instruction"),
        ("unmask", lambda asked: {"dead_nids": [101]}, "bad-instruction"),
    ],
)
def test_a_site_refuses_a_step_that_would_expose_it(tmp_path, stage, change, code):
    def tamper(message, site):
        if configs(message).get("stage") == stage:
            configs(message).update(change(configs(message)))
        return True

    bench = Bench(tmp_path, 3, round_timeout=1)
    bench.before = tamper
    with pytest.raises(RecipeError, match="The federation failed"):
        bench.add()
    assert code in bench.codes()
    assert not bench.shares_given()


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"identity": IDENTITY.model_copy(update={"recipe": "x"})}, "other-recipe"),
        ({"identity": IDENTITY.model_copy(update={"encoder": "x"})}, "other-encoder"),
        ({"identity": IDENTITY.model_copy(update={"version": "x"})}, "other-version"),
        ({"fewest_sites": 2}, "too-few-sites"),
        ({"plain_averaging": True}, "plain-averaging"),
    ],
)
def test_a_site_refuses_terms_that_are_not_its_own(tmp_path, settings, code):
    bench = Bench(tmp_path, 3, round_timeout=1, **settings)
    with pytest.raises(RecipeError, match=code):
        bench.add()
    assert not any(bench.stages)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_what_is_not_finite_never_enters_the_mean(tmp_path, bad):
    bench = Bench(tmp_path, 4)
    mean, _ = bench.run(lambda team, site: team.mean("r", np.array([bad if site == 3 else 0.5], np.float32), 9, []))
    assert mean == pytest.approx([0.5], abs=1e-4)
    assert bench.codes() == {"site-error"}
    with pytest.raises(NotFinite):
        FederatedTeam(bench.leader, Averaging()).add("y", [bad])


def test_an_exception_leaves_as_a_code_and_too_few_sites_fail_the_federation(tmp_path):
    def program(team, site):
        if site == 0:
            raise ValueError("Zanzibarite")
        return team.add("x", [1])

    bench = Bench(tmp_path, 3, round_timeout=1)
    with pytest.raises(RecipeError, match=r"needs 3 sites with examples, and 2 took part(.|\n)*a: stopped") as failure:
        bench.run(program)
    assert "Zanzibarite" not in str(failure.value) + repr([reply.content for reply in bench.replies])


def test_a_restarted_coordinator_keeps_its_sums(tmp_path):
    first = Bench(tmp_path, 3)
    first.add()
    second = Bench(tmp_path, 3)
    assert (second.add(), second.stages) == ([111, 111], [])
    assert second.journal.federation == first.journal.federation


TEAMS = pytest.mark.parametrize("team", [{}, {"team": RosterTeam}], ids=["averaging", "roster"])


@TEAMS
@pytest.mark.parametrize("journal", ["journal", "another"], ids=["same federation", "new federation"])
def test_a_restarted_site_refuses_a_sum_that_it_gave_with_other_sites(tmp_path, team, journal):
    assert Bench(tmp_path, 4).add(**team) == [1111, 1111]
    for path in (tmp_path / "journal").glob("*.safetensors*"):
        path.unlink()
    again = Bench(tmp_path, 3, journal=journal, round_timeout=1)
    with pytest.raises(RecipeError):
        again.add(**team)
    assert again.codes() == {"other-sites"}
    assert not again.shares_given() and not again.journal.steps


@TEAMS
def test_the_same_sites_may_give_the_same_sum_again(tmp_path, team):
    assert Bench(tmp_path, 3).add(**team) == Bench(tmp_path, 3, journal="another").add(**team) == [111, 111]


def test_a_roster_sum_hides_each_site_and_waits_for_a_lost_one(tmp_path):
    first = Bench(tmp_path, 4, round_timeout=1)
    first.before = lambda message, site: site != "d" or not first.journal.steps
    shares = []
    first.after = lambda reply, site: shares.extend(reply.content.get("numbers", {}).values())
    with pytest.raises(RecipeError, match=r"needs every site that began it(.|\n)*d: not connected"):
        first.add(team=RosterTeam)
    seen = [np.frombuffer(share, np.int64) for share in shares[-3:]]
    assert np.abs(seen).min() > 2**32
    assert Bench(tmp_path, 4).add(team=RosterTeam) == [1111, 1111]


def test_a_mask_never_hides_two_values(tmp_path):
    first = Bench(tmp_path, 3, round_timeout=1)
    first.before = lambda message, site: site != "c" or not first.journal.steps
    with pytest.raises(RecipeError):
        first.add(team=RosterTeam)
    second = Bench(tmp_path, 3, round_timeout=1)
    with pytest.raises(RecipeError):
        second.run(lambda team, site: team.add("x", [5, 5]), RosterTeam)
    assert second.codes() == {"other-data"}


def test_a_patch_fails_when_flower_has_renamed_its_target():
    module = SimpleNamespace(kept=1)
    with pytest.raises(RecipeError, match="This Flower has no renamed"):
        replace(module, kept=2, renamed=2)
    assert vars(module) == {"kept": 1}


def test_only_one_package_uses_flowers_internals():
    root = Path(recipe_federation.__file__).parent
    imports = [node for path in root.glob("*.py") for node in ast.walk(ast.parse(path.read_text()))]
    modules = {node.module for node in imports if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in imports if isinstance(node, ast.Import) for alias in node.names}
    assert {name for name in modules if name.startswith("flwr")} == {"flwr.app"}

"""Each kind learns from a recipe of plain sentences, and answers for patients whom the teacher never saw."""

import re

import jsonschema
import pyarrow.parquet as pq


def taught(run):
    return set(pq.read_table(run.folder / "teacher.parquet")["person_id"].to_pylist())


def test_a_criterion(unit):
    unit.admit(150)
    unit.run(patients=90)
    unseen = [row for row in unit.ward.rows("results") if row["person_id"] not in taught(unit.done)]
    assert len(unseen) == 60
    assert all((row["status"] == "met") == ("stroke" in unit.notes[row["person_id"]]) for row in unseen)


def test_variables(registry, teacher):
    registry.known = {}
    registry.recipe = """
        task: variables
        accuracy: 0.9
        variables:
          shape: {type: category, values: {round: [], oval: [], flat: []}, description: The outline of the lesion.}
          weight: {type: number, description: Body weight.}
        """

    def answer(asked):
        found = re.search({"shape": r"lesion is (\w+)", "weight": r"weight is (\d+)"}[asked.question], asked.passages)
        reply = {"quote": found[0], "value": found[1]}
        jsonschema.validate(reply, asked.schema)
        return reply

    teacher.answer = answer
    registry.learn(teacher=teacher.settings(patients=150, parallel=3))
    seen = taught(registry.done)
    unseen = {key: row["value"] for key, row in registry.results().items() if key[0] not in seen}
    assert sum(registry.truth[person][name] == value for (person, name), value in unseen.items()) >= 90
    assert {row["source"] for row in registry.results().values()} == {"text"}

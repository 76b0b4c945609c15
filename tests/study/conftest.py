import pytest
import yaml

import recipe


@pytest.fixture
def study(ward):
    """Runs a study of the ward, and gives its rows by patient. It is then `ward.done`."""

    def run(settings, notes, progress=lambda *_: None, **site):
        typed = yaml.safe_dump({"task": "study"} | yaml.safe_load(settings), sort_keys=False, allow_unicode=True)
        ward.done = recipe.run(ward.write(typed, notes, **site), ward.out, progress=progress)
        return {row.pop("person_id"): row for row in ward.done.table().to_pylist()}

    return run

"""What learns from frames learns what it would from files."""

import pandas as pd
import polars as pl
import pytest

import recipe


def test_known_values_and_gold_teach_as_their_files_do(registry, tmp_path):
    gold = registry.answers("gold", {person: registry.truth[person] for person in registry.unknown[:10]})
    from_files = registry.learn(gold=gold).done
    site = {"site": "north", "language": "en", "date_order": "mdy", "resources": {"workers": 1}}
    site["recipe"] = registry.folder / "recipe.yaml"
    site["notes"] = pl.read_csv(registry.folder / "notes.csv", try_parse_dates=True)
    site["known"] = pd.read_csv(registry.folder / "known.csv")
    run = recipe.run(site, registry.out, gold=pd.read_csv(gold))  # the same folder, so that the model is trained once
    assert run.manifest["hashes"] | {"site_file": ""} == from_files.manifest["hashes"] | {"site_file": ""}
    del site["known"]
    predicted = recipe.predict(site, run.folder / "model", tmp_path / "predicted")
    assert predicted.table("text_results").num_rows == run.table("text_results").num_rows > 0


def test_an_experiment_takes_its_grid_and_gold_from_memory(encoder, tmp_path):
    dates = {"name": "a", "task": "event_dates", "events": {"biopsy": {}}, "model": {"encoder": encoder}}
    site = {"site": "north", "language": "fr", "recipe": dates, "notes": "notes.csv"}
    gold = pd.DataFrame({"person_id": [1], "event_type": "surgery", "event_date": pd.Timestamp("2020-03-12")})
    with pytest.raises(recipe.RecipeError, match=r"the gold DataFrame has no row of the recipe's event types \(biopsy"):
        recipe.experiment(site, gold, tmp_path, grid={"seeds": range(2)})

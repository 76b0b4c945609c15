"""The model card."""

from recipe.kinds.event_dates.model_file import ModelFile, SelfTrained

_HELD_OUT = """
| Event | Held-out positives | F1 against the labels | Threshold |
|---|---|---|---|
{rows}

These figures are agreement with the site's labels, on the patients that set the thresholds. They are not an accuracy:
measure that with `recipe evaluate`.
"""


def caveats(self_trained: dict[str, SelfTrained]) -> list[str]:
    """What is known, and what is not, of the events that were learned from guessed labels."""
    told = [
        f"{name}: learned mostly from the run's own labels, whose cross-validated F1 is {figures['f1']:.2f} on "
        f"{figures['known_dates']:,} known dates."
        for name, figures in self_trained.items()
        if figures["f1"] is not None
    ]
    if unchecked := [name for name, figures in self_trained.items() if figures["f1"] is None]:
        told.append(
            f"{', '.join(unchecked)}: too few trusted labels to check against, so the accuracy is unknown. "
            "Measure it with `recipe review`."
        )
    return told


def model_card(file: ModelFile) -> str:
    self_trained = file.training.get("self_trained", {})
    rows = [
        f"| {name} | {figures['positives']} | {figures['silver_f1']:.2f} | {file.calibration[name].threshold:.2f} |"
        for name, figures in file.training["held_out"].items()
        if figures["from_gold"] or name not in self_trained
    ]
    held_out = _HELD_OUT.format(rows="\n".join(rows)) if rows else ""
    held_out += "".join(f"\n{caveat}\n" for caveat in caveats(self_trained))
    labels = "that self-training completed" if self_trained else "made by matching table dates to written dates"
    return f"""# {file.recipe.name}

Says whether a date written in a note is the date of: {", ".join(file.recipe.events)}.

- Language: {file.language}
- Encoder: {file.recipe.model.encoder}, whose licence applies
- Method: {file.recipe.method}; parts: {", ".join(file.parts)}
- Trained on {file.training["patients"]["training"]} patients, with labels {labels}
- Recipe hash: {file.recipe_hash}
{held_out}
Apply it with `recipe predict site.yaml --model THIS_FOLDER --out DIR`.

It is for research, not for care. The folder holds no note text, but the weights were learned from patients' notes:
treat them as your site's rules treat such data.
"""

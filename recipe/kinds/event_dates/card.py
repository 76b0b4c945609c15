"""The model card."""

from recipe.kinds.event_dates.model_file import ModelFile

_HELD_OUT = """
| Event | Held-out positives | F1 against the labels | Threshold |
|---|---|---|---|
{rows}

These figures are agreement with the site's labels, on the patients that set the thresholds. They are not an accuracy:
measure that with `recipe evaluate`.
"""


def model_card(file: ModelFile) -> str:
    rows = [
        f"| {name} | {figures['positives']} | {figures['silver_f1']:.2f} | {file.calibration[name].threshold:.2f} |"
        for name, figures in file.training["held_out"].items()
    ]
    held_out = _HELD_OUT.format(rows="\n".join(rows)) if rows else ""
    return f"""# {file.recipe.name}

Says whether a date written in a note is the date of: {", ".join(file.recipe.events)}.

- Language: {file.language}
- Encoder: {file.recipe.model.encoder}, whose licence applies
- Method: {file.recipe.method}; parts: {", ".join(file.parts)}
- Trained on {file.training["patients"]["training"]} patients, with labels made by matching table dates to written dates
- Recipe hash: {file.recipe_hash}
{held_out}
Apply it with `recipe predict site.yaml --model THIS_FOLDER --out DIR`.

It is for research, not for care. The folder holds no note text, but the weights were learned from patients' notes:
treat them as your site's rules treat such data.
"""

"""From the cells' results to the paper's tables and figure."""

from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import Any

from recipe.evaluation.scoring import ALL

REPORT = Path(__file__).with_name("report.html")

Rows = list[dict[str, Any]]


def summarise(results: Rows) -> dict[str, Rows]:
    silver = _grouped([result for result in results if not result["documents"]], "method", "labels")
    expert = _grouped([result for result in results if result["documents"]], "documents")
    return {
        "table2": [keys | _f1(runs) | _medians(runs, "training_seconds") for keys, runs in silver],
        "table4": [keys | _by_group(runs) for keys, runs in _grouped(results, "method", "labels", "documents")],
        "figure3": [keys | _f1(runs) | _medians(runs, "examples") for keys, runs in expert],
        "cells": [
            {key: result[key] for key in ("method", "labels", "documents", "seed", "examples", "training_seconds")}
            | {"event_type": name, "precision": score["precision"]["value"], "recall": score["recall"]["value"]}
            | {"f1": score["f1"]["value"], "f1_low": score["f1"]["low"], "f1_high": score["f1"]["high"]}
            for result in results
            for name, score in result["scores"].items()
        ],
    }


def _grouped(results: Rows, *keys: str) -> list[tuple[dict[str, Any], Rows]]:
    groups: dict[tuple[Any, ...], Rows] = defaultdict(list)
    for result in results:
        groups[tuple(result[key] for key in keys)].append(result)
    return [(dict(zip(keys, values, strict=True)), runs) for values, runs in groups.items()]


def _f1(runs: Rows) -> dict[str, float]:
    values = [run["scores"][ALL]["f1"]["value"] for run in runs]
    return {"median_f1": round(median(values), 4), "min_f1": min(values), "max_f1": max(values), "seeds": len(values)}


def _medians(runs: Rows, key: str) -> dict[str, int]:
    return {key: round(median(run[key] for run in runs))}


def _by_group(runs: Rows) -> dict[str, float | None]:
    return {
        f"{figure}_{group}": round(median(run[group][figure]["value"] for run in runs), 4) if runs[0][group] else None
        for group in ("with_event", "without_event")
        for figure in ("precision", "recall")
    }

"""The pipes that a recipe may name, and what each gives."""

import csv
import gzip
import json
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

Family = Literal["condition", "score", "terminology", "tnm", "adicap", "plain"]


@dataclass(frozen=True)
class Field:
    choices: tuple[str, ...] = ()  # from the lowest to the highest. Without any, it is open
    is_number: bool = False


@dataclass(frozen=True)
class Entry:
    family: Family
    fields: dict[str, Field] = field(default_factory=dict)  # every mention has the first
    settings: tuple[str, ...] = ()
    is_french: bool = True  # or else it reads a notation that other languages share


def _among(*choices: str) -> Field:
    return Field(choices)


def _score(lowest: int, highest: int, is_french: bool = True, **others: Field) -> Entry:
    score = Field(tuple(map(str, range(lowest, highest + 1))), is_number=True)
    return Entry("score", {"score": score, **others}, ("window",), is_french)


_USE = _among("abstinence", "present")
_WITHOUT_STATUS = """aids cerebrovascular_accident ckd congestive_heart_failure connective_tissue_disease copd dementia
    hemiplegia leukemia lymphoma myocardial_infarction peptic_ulcer_disease peripheral_vascular_disease"""
_TNM = {
    "tnm": Field(),
    "tumour": _among("TX", "T0", "Tis", "T1", "T2", "T3", "T4"),
    "node": _among("NX", "N0", "N+", "N1", "N2", "N3", "N4"),
    "metastasis": _among("MX", "M0", "M+", "M1", "M2", "M3"),
    "resection": _among("RX", "R0", "R+", "R1", "R2"),
    **dict.fromkeys(("tumour_detail", "node_detail", "metastasis_detail", "tumour_prefix", "node_prefix"), Field()),
}
_ADICAP = "code organ_code lesion_code sampling_mode technic organ pathology pathology_type behaviour_type"
_MODALITIES = """suicide_attempt_unspecific autolysis intentional_drug_overdose jumping_from_height cuts strangling
    self_destructive_behavior burn_gas_caustic"""

PIPES = {
    "eds.tnm": Entry("tnm", _TNM, is_french=False),
    "eds.adicap": Entry("adicap", dict.fromkeys(_ADICAP.split(), Field()), ("window",)),
    "eds.drugs": Entry("terminology", {"atc": Field()}, ("ignore_space_tokens",)),
    "eds.cim10": Entry("terminology", {"code": Field()}, ("ignore_space_tokens",)),
    "eds.charlson": _score(0, 29, is_french=False),
    "eds.sofa": _score(0, 29, is_french=False, method=_among("unspecified", "admission", "24h", "maximum")),
    "eds.elston_ellis": _score(1, 3),
    "eds.emergency_ccmu": _score(1, 5),
    "eds.emergency_gemsa": _score(1, 6),
    "eds.emergency_priority": _score(0, 5),
    "eds.diabetes": Entry(
        "condition", {"status": _among("without_complication", "with_complication"), "type": _among("1", "2")}
    ),
    "eds.liver_disease": Entry("condition", {"status": _among("mild", "moderate_to_severe")}),
    "eds.solid_tumor": Entry(
        "condition", {"status": _among("localized", "metastasis")}, ("use_patterns_metastasis_ct_scan",)
    ),
    "eds.tobacco": Entry("condition", {"status": _USE, "pack_years": Field(is_number=True)}),
    "eds.alcohol": Entry("condition", {"status": _USE}),
    **{f"eds.{name}": Entry("condition") for name in _WITHOUT_STATUS.split()},
    "eds.covid": Entry("plain", is_french=False),
    "eds.suicide_attempt": Entry("plain", {"modality": _among(*_MODALITIES.split())}),
}

_TRAINED = "biaffine_dep_parser extractive_qa ner_crf span_classifier span_linker span_qualifier text_cnn transformer"
REFUSED = {
    f"eds.{name}": reason
    for names, reason in {
        "umls": "downloads the UMLS. Use `concepts`, with the site's own terminology",
        "llm_markup_extractor llm_span_qualifier": "sends notes to a language model. See the site file's `teacher`",
        _TRAINED: "needs a trained model, which a recipe cannot bring",
        "matcher contextual_matcher terminology score": "takes unchecked expressions. Use `terms` and `patterns`",
        "negation hypothesis family history": "is not needed: see `negated`, `uncertain`, `family` and `historical`",
        "normalizer sentences sections": "is not needed: notes are prepared for every pipe. See also `sections`",
        "dates consultation_dates": "finds dates. In a recipe of event dates, set `date_finder: edsnlp`",
        "quantities measurements": "finds quantities. Name the measure under `terms`, and give its `unit`",
    }.items()
    for name in names.split()
}


@cache
def codes_of(name: str) -> tuple[str, ...]:
    """Those of a terminology, from edsnlp's own files, which are much quicker to read than edsnlp is to import."""
    spec = find_spec("edsnlp")
    assert spec and spec.origin
    resources = Path(spec.origin).with_name("resources")
    if name == "eds.drugs":
        return tuple(json.loads((resources / "drugs.json").read_bytes()))
    with gzip.open(resources / "cim10.csv.gz", "rt", encoding="utf-8", newline="") as file:
        return tuple(row["code"] for row in csv.DictReader(file))

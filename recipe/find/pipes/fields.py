"""The fields of a mention, from the span that edsnlp gives."""

import re
from typing import Any

from recipe.find.pipes.catalogue import PIPES
from recipe.text.fold import plain
from recipe.text.qualifiers import qualify

_SOFA_METHODS = {"Maximum": "maximum", "24H": "24h", "A l'admission": "admission"}
_DENIES_SOMETHING_ELSE = re.compile(r"0[.,]?\d|non (?:encore )?\w+ée?s?\b|jamais (?:sevr|arr[eê]t|stop)", re.IGNORECASE)
_BEHAVIOURS = {"eds.tobacco": re.compile("taba|fum"), "eds.alcohol": re.compile(r"alco|ethyl|exogenose|\boh\b")}
_CLAUSE_EDGE = re.compile(r"[,;.\n]")
_DIABETES_TYPES = {"1": "1", "i": "1", "2": "2", "ii": "2"}


def fields_of(name: str, pipe: Any, span: Any, text: str) -> dict[str, str]:
    """Those that the mention has. `text` is the span's document."""
    entry = PIPES[name]
    fields: dict[str, Any] = {}
    if entry.family == "tnm":
        fields = _tnm(span._.tnm)
    elif entry.family == "adicap":
        code = span._.adicap.code
        fields = span._.adicap.model_dump() | {"organ_code": code[2:4], "lesion_code": code[4:8]}
    elif entry.family == "terminology":
        fields = dict.fromkeys(entry.fields, span.kb_id_)
    elif entry.family == "score":
        fields = {"score": str(span._.get(span.label_))}
    elif "status" in entry.fields:
        fields = {"status": _status(name, pipe, span, text)}
    if name == "eds.sofa":
        fields["method"] = _SOFA_METHODS.get(span._.score_method, "unspecified")
    elif name == "eds.suicide_attempt":
        fields["modality"] = span._.suicide_attempt_modality
    elif name == "eds.diabetes" and (types := span._.assigned.get("type")):
        fields["type"] = _DIABETES_TYPES.get(types[0].text.lower().removeprefix("type"))
    elif name == "eds.tobacco" and (amount := span._.assigned.get("PA")):
        number = amount.text.replace(",", ".")
        fields["pack_years"] = number if number.replace(".", "", 1).isdecimal() else None
    return {key: value for key, value in fields.items() if value}


def is_denied(span: Any) -> bool:
    """Whether the pipe rightly negates it. It also does so in "tabagisme non sevré" and "tabac : 0,5 paquet"."""
    if not span._.negation:
        return False
    zero = span._.assigned.get("zero_after")
    if not zero or "secondhand" in span._.assigned:
        return True
    return not _DENIES_SOMETHING_ELSE.match(span.doc[zero.start : zero.end + 2].text)


def _tnm(stage: Any) -> dict[str, str]:
    fields = {}
    written = []
    for part in ("tumour", "node", "metastasis", "resection"):
        if level := getattr(stage, part):
            fields[part] = part[0].upper() + level.lower().replace("x", "X")
            fields[f"{part}_prefix"] = (getattr(stage, f"{part}_prefix") or "").strip().lower()
            fields[f"{part}_detail"] = fields[part] + (getattr(stage, f"{part}_specification") or "").lower()
            written += [fields[f"{part}_prefix"], fields[f"{part}_detail"]]
    return fields | {"tnm": "".join(written)}


def _status(name: str, pipe: Any, span: Any, text: str) -> str:
    """edsnlp takes "diabète sans rétinopathie" for complicated, so the words that raise a status are qualified."""
    if name in _BEHAVIOURS and _stops_another(name, span, text):
        return "present"
    signs = _signs_of_severity(name, pipe, span)
    if signs and all(qualify(text, sign.start_char, sign.end_char, "fr").negated for sign in signs):
        return PIPES[name].fields["status"].choices[0]
    return (span._.detailed_status or "present").lower()


def _stops_another(name: str, span: Any, text: str) -> bool:
    """As in "tabac actif, alcool sevré"."""
    stopped = span._.assigned.get("stopped")
    if not stopped:
        return False
    clause = _CLAUSE_EDGE.split(text[: stopped.start_char])[-1] + _CLAUSE_EDGE.split(text[stopped.start_char :])[0]
    named = {behaviour for behaviour, words in _BEHAVIOURS.items() if words.search(plain(clause))}
    return bool(named) and name not in named


def _signs_of_severity(name: str, pipe: Any, span: Any) -> list[Any]:
    if span._.source != "main":
        return []
    assigned = span._.assigned
    if name == "eds.solid_tumor" and not _is_stage_four(assigned.get("stage")):
        return _as_list(assigned.get("metastasis", []))
    if name == "eds.diabetes":
        further = pipe.complication_matcher(span.doc[span.start : span.end + 50], as_spans=True)
        return [*assigned.get("complicated_before", []), *assigned.get("complicated_after", []), *further]
    return []


def _is_stage_four(stage: Any) -> bool:
    return any(each.text.lower() in ("4", "iv") for each in _as_list(stage or []))


def _as_list(spans: Any) -> list[Any]:
    return spans if isinstance(spans, list) else [spans]

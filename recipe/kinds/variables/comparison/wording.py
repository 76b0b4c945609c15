"""The comparison as people read it, in the terminal and in the report."""

from recipe.kinds.variables.comparison.table import ComparisonRow


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign},.1f}" if abs(value) >= 10 else f"{value:{sign}.3g}"


def main_figure(row: ComparisonRow, side: str) -> str:
    """A count and its share, or a median and its quartiles."""
    if not row[f"{side}_known"]:
        return "-"
    if row["value"] is not None:
        return f"{row[f'{side}_count']:,} ({row[f'{side}_share']:.1%})"
    return "{} ({} to {})".format(*(figure(row[f"{side}_{name}"]) for name in ("median", "q1", "q3")))


def interval(row: ComparisonRow, prefix: str) -> str:
    """Of a side, or of the difference. Shares are in percentage points."""
    if row[f"{prefix}_low"] is None:
        return ""
    return "({} to {})".format(*(_scaled(row, f"{prefix}_{end}") for end in ("low", "high")))


def difference(row: ComparisonRow) -> str:
    if row["difference"] is None:
        return "-"
    return f"{_scaled(row, 'difference', '+')} {interval(row, 'difference')}".strip()


def p_value(p: float | None) -> str:
    if p is None:
        return "-"
    return "<0.001" if p < 0.001 else f"{p:.3f}"


def _scaled(row: ComparisonRow, key: str, sign: str = "") -> str:
    return figure(row[key], sign) if row["value"] is None else f"{100 * row[key]:{sign}.1f}"

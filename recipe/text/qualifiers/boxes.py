"""The boxes of a form. What stands beside an unticked one is not said of the patient."""

import re
from collections.abc import Container

from recipe.text.fold import plain

_BOX = re.compile(r"(\[ \]|☐)|\[[xX]\]|[☑☒]")
_LONGEST_LABEL = 80  # characters


def is_unticked(before: str, after: str, yes: Container[str]) -> bool:
    """Whether a form denies the span that stands between `before` and `after`.

    >>> is_unticked("[x] Smoker [ ] ", "", {"yes"})
    True
    >>> is_unticked("", ": [ ] Yes [x] No", {"yes"})
    True
    >>> is_unticked("Smoker [ ] ", " [x]", {"yes"})
    False
    """
    before = before.rpartition("\n")[2]
    after = after.partition("\n")[0]
    boxes_before = list(_BOX.finditer(before))
    boxes_after = list(_BOX.finditer(after))
    if not boxes_before and not boxes_after:
        return False
    ends = [box.start() for box in boxes_after[1:]] + [len(after)]
    for box, end in zip(boxes_after[:2], ends, strict=False):
        if plain(after[box.end() : end]).strip() in yes:
            return bool(box[1])
    line = before + "#" + after
    boxes_follow_labels = (
        bool(boxes_after) and not after[boxes_after[-1].end() :].strip() and not _opens_with_a_box(line)
    )
    if boxes_follow_labels:
        return bool(boxes_after[0][1]) and _is_a_label(after[: boxes_after[0].start()])
    return bool(boxes_before and boxes_before[-1][1]) and _is_a_label(before[boxes_before[-1].end() :])


def _opens_with_a_box(line: str) -> bool:
    return bool(_BOX.match(line.lstrip(" \t-")))


def _is_a_label(words: str) -> bool:
    return len(words) <= _LONGEST_LABEL and ". " not in words

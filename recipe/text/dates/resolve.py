"""Gives each mention its place in the calendar, from its neighbours and the note's date."""

from calendar import monthrange
from datetime import date, timedelta

from recipe.core.wording.dates import Shift
from recipe.text.dates.anchors import day_zero, event_anchor, is_birth, opens_sentence, previous_anchor, same_sentence
from recipe.text.dates.context import announces_a_plan
from recipe.text.dates.found import Mention, Precision, nearest_century
from recipe.text.dates.page import Page
from recipe.text.dates.weekdays import numbered_weekday, ranked_weekday

_DAYS_AHEAD_OF_NOTE = 14
_DAYS_A_PLAN_CAN_BE_LATE = 60
_SAME_EPISODE_DAYS = 120
_DOUBTFUL_DAYS = 31
_REACH = 1500  # characters
_CHRONICLE_YEARS = 8  # a text that writes this many different years tells its story in order


def resolve(page: Page) -> None:
    """Set `when` on every mention that can be placed."""
    mentions = page.mentions
    years = set()
    for mention in mentions:
        if mention.year:
            if mention.inferred == "century":
                mention.year = _with_century(page, mention)
            mention.when = _day(mention.year, mention.month or 1, mention.day or 1)
            years.add(mention.year)
        if not mention.day:
            mention.precision = "month" if mention.month else "year"
        if mention.rank:
            _narrow_month(mention)
    if all(mention.year for mention in mentions):
        return
    _complete_lists(page)
    for index, mention in enumerate(mentions):
        if mention.year or mention.when:
            continue
        if mention.month and mention.shift:
            _find_year_by_wording(page, index, mention.shift)
        elif mention.month:
            _find_year(page, index, len(years) >= _CHRONICLE_YEARS)
        elif mention.shift:
            _apply_shift(page, index, mention.shift)
        elif not _opens_list(page, index):
            _find_month(page, index)
        if mention.rank or (mention.day and mention.precision == "month"):
            _narrow_month(mention)
    _complete_lists(page)


def _narrow_month(mention: Mention) -> None:
    """Once its month is known, place "the first Monday of" or "the 20th of"."""
    if mention.when is None:
        return
    if mention.weekday is None:
        mention.when = _day(mention.when.year, mention.when.month, mention.day)
    else:
        mention.when = ranked_weekday(mention.when, mention.weekday, mention.rank)
    mention.precision = "day"


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _with_century(page: Page, mention: Mention) -> int:
    year = nearest_century(mention.year, page.note_date)
    past = nearest_century(mention.year, page.note_date, years_ahead=0)
    return past if past != year and is_birth(page, mention) else year


def _take(mention: Mention, when: date | None, anchor: Mention | None) -> None:
    """Place `mention`, from `anchor` or else from the note."""
    mention.when = when
    mention.uses_note_date = anchor is None or anchor.uses_note_date
    mention.inferred = "year" if mention.month or mention.day else "previous" if anchor else "note"


def _opens_list(page: Page, index: int) -> bool:
    mentions = page.mentions
    return index + 1 < len(mentions) and bool(
        page.grammar.link.fullmatch(page.folded, mentions[index].end, mentions[index + 1].start)
    )


def _complete_lists(page: Page) -> None:
    """In "du 3 au 5 mars 2020", the last date gives the others what they lack."""
    for index in range(len(page.mentions) - 2, -1, -1):
        mention, last = page.mentions[index : index + 2]
        if mention.year or mention.when or mention.shift or not last.when or not (last.month or last.day):
            continue
        if not _opens_list(page, index):
            continue
        if mention.month:
            when = _first_from(mention, add_days(last.when, -330))
        else:
            year, month = divmod(last.when.year * 12 + last.when.month - 1 - (mention.day > last.when.day), 12)
            when = _day(year, month + 1, mention.day)
        _take(mention, when, last)


def add_days(when: date, days: int) -> date:
    return date.fromordinal(min(max(1, when.toordinal() + days), date.max.toordinal()))


def add_months(when: date, months: int) -> date:
    """The same day of that month, or its last. Raises ValueError outside the calendar."""
    year, month = divmod(when.year * 12 + when.month - 1 + months, 12)
    return date(year, month + 1, min(when.day, monthrange(year, month + 1)[1]))


def _first_from(mention: Mention, earliest: date) -> date | None:
    """The mention's day and month, in the twelve months that start at `earliest`."""
    passed = (mention.month, mention.day or 31) < (earliest.month, earliest.day)
    return _day(earliest.year + passed, mention.month, mention.day or 1)


def _last_until(mention: Mention, latest: date) -> date | None:
    ahead = (mention.month, mention.day) > (latest.month, latest.day)
    return _day(latest.year - ahead, mention.month, mention.day or 1)


def _find_year_by_wording(page: Page, index: int, shift: Shift) -> None:
    """The year of "last March", "le 14 mai suivant" or "March of last year"."""
    mention = page.mentions[index]
    anchor = None if shift.anchor == "note" else previous_anchor(page, index)
    base = anchor.when if anchor else page.note_date if shift.anchor == "note" else None
    if base is None or shift.amount is None:
        return
    if shift.unit != "day":
        when = _day(base.year + shift.amount, mention.month, mention.day or 1)
    elif shift.amount < 0:
        when = _last_until(mention, add_days(base if mention.day else base.replace(day=1), -1))
    else:
        when = _first_from(mention, add_days(base, 1) if mention.day else add_days(base.replace(day=1), 31))
    _take(mention, when, anchor)


def _find_year(page: Page, index: int, chronicle: bool) -> None:
    """The year of "le 12 mars": a neighbour's if the two belong to one story, or else the note's."""
    mention, note_date = page.mentions[index], page.note_date
    from_note = None
    if note_date and announces_a_plan(page.text, mention.start, mention.end, page.language):
        from_note = _first_from(mention, add_days(note_date, -_DAYS_A_PLAN_CAN_BE_LATE))
    elif note_date:
        from_note = _last_until(mention, add_days(note_date, _DAYS_AHEAD_OF_NOTE if mention.day else 0))
    if from_note and not chronicle and (resumed := _story_resumed(page, index, from_note)):
        _take(mention, from_note, resumed)
        mention.uses_note_date = True
        return
    for neighbour, base in _neighbours(page, index):
        if neighbour.precision == "year":
            when = _day(base.year, mention.month, mention.day or 1)
        elif neighbour.start < mention.start:
            when = _first_from(mention, add_days(base, -_SAME_EPISODE_DAYS))
        else:
            when = _last_until(mention, add_days(base, _SAME_EPISODE_DAYS))
        if when and _is_one_story(page, mention, neighbour, abs((when - base).days), when, from_note, chronicle):
            _take(mention, when, neighbour)
            return
    if not mention.doubtful or (note_date and from_note and _is_a_recent_day(mention, from_note, note_date)):
        _take(mention, from_note, None)


def _story_resumed(page: Page, index: int, when: date) -> Mention | None:
    """The date that an aside interrupted: "Td on 9/23/2003. Last DPT 9/18/1998. 9/24, redness."."""
    if index < 2:
        return None
    story, aside, mention = page.mentions[index - 2 : index + 1]
    if not (story.when and aside.when and story.precision == "day") or story.when.year - aside.when.year < 2:
        return None
    is_next = 0 <= (when - story.when).days <= _DOUBTFUL_DAYS
    return story if is_next and not same_sentence(page, aside, mention) else None


def _is_a_recent_day(mention: Mention, when: date, note_date: date) -> bool:
    """A bare 3/14 just before the note is a date; a bare 6/10 could still be a score."""
    return mention.day > 12 and 0 <= (note_date - when).days <= _DOUBTFUL_DAYS


def _is_one_story(
    page: Page, mention: Mention, neighbour: Mention, apart: int, when: date, from_note: date | None, chronicle: bool
) -> bool:
    """Whether to prefer `when`, the day that `neighbour` suggests, to `from_note`."""
    if mention.doubtful:
        return neighbour.precision == "day" and apart <= _DOUBTFUL_DAYS
    is_earlier = neighbour.start < mention.start
    is_close = neighbour.precision != "year" and apart <= _SAME_EPISODE_DAYS
    first, second = (neighbour, mention) if is_earlier else (mention, neighbour)
    if chronicle or from_note is None or page.note_date is None:
        return is_earlier or is_close or same_sentence(page, first, second)
    is_old = (page.note_date - when).days > 2 * 365
    is_topical = (page.note_date - from_note).days <= _SAME_EPISODE_DAYS
    if is_close and not (is_old and is_topical):
        return True
    if neighbour.precision == "day" and is_close and "\n" not in page.folded[first.end : second.start]:
        return from_note <= page.note_date or same_sentence(page, first, second)
    if not is_earlier or not same_sentence(page, first, second):
        return False
    if neighbour.precision == "year":  # "En 2007, élu le 17 juin", unlike "Cancer en 2007, biopsie le 17 juin"
        return opens_sentence(page, neighbour) and ":" not in page.folded[first.end : second.start]
    return when <= page.note_date and (is_close or not is_topical)


def _neighbours(page: Page, index: int) -> list[tuple[Mention, date]]:
    """The dates that may lend a year: the nearest before, then the nearest after."""
    before = [(other, other.when) for other in page.mentions[max(0, index - 4) : index] if other.when]
    after = [(other, other.when) for other in page.mentions[index + 1 : index + 5] if other.when]
    return [
        (other, when)
        for other, when in before[-1:] + after[:1]
        if abs(other.start - page.mentions[index].start) < _REACH and not is_birth(page, other)
    ]


def _find_month(page: Page, index: int) -> None:
    """A lone day ("on the 15th") is in the month of the date before it, or early in the next."""
    mention, anchor = page.mentions[index], previous_anchor(page, index)
    if anchor and anchor.when and anchor.precision == "day":
        year, month = divmod(anchor.when.year * 12 + anchor.when.month - 1 + (mention.day < anchor.when.day - 10), 12)
        _take(mention, _day(year, month + 1, mention.day), anchor)
    if mention.weekday is None or (mention.when and mention.when.weekday() == mention.weekday):
        return
    if page.note_date and (when := numbered_weekday(page.note_date, mention.weekday, mention.day)):
        _take(mention, when, None)


def _apply_shift(page: Page, index: int, shift: Shift) -> None:
    mention, anchor, amount = page.mentions[index], None, shift.amount
    if amount is None:
        return
    if shift.anchor == "previous":
        anchor = previous_anchor(page, index)
    elif shift.anchor == "event":
        anchor = event_anchor(page, index, shift.event)
    elif shift.anchor == "day zero":
        anchor = day_zero(page, index)
    elif shift.anchor == "context":
        anchor = previous_anchor(page, index)
        if anchor and anchor.precision != "day":
            anchor = None
        if anchor is None and announces_a_plan(page.text, mention.start, mention.end, page.language):
            amount = 1
    base = anchor.when if anchor else page.note_date if shift.anchor in ("note", "context") else None
    if base is None:
        return
    if shift.unit == "weekday":
        is_this_one = shift.anchor == "note" and not amount
        forward = _is_ahead(page, mention, shift.weekday >= base.weekday()) if is_this_one else anchor is not None
        amount = _days_to_weekday(base, shift.weekday, amount, forward)
    elif shift.unit == "calendar week" and mention.weekday is not None:
        amount = 7 * amount + mention.weekday - base.weekday()
        shift = shift._replace(unit="day")
    try:
        moved = _moved(base, anchor.precision if anchor else "day", amount, shift)
    except (OverflowError, ValueError):
        return
    if moved:
        _take(mention, moved[0], anchor)
        mention.precision = moved[1]


def _is_ahead(page: Page, mention: Mention, is_later_in_week: bool) -> bool:
    """Whether "this Friday" is still to come: by its tense, or else by its place in the note's week."""
    if announces_a_plan(page.text, mention.start, mention.end, page.language):
        return True
    return is_later_in_week and not page.wording.past_tense.search(
        page.folded, *page.sentence(mention.start, mention.end)
    )


def _days_to_weekday(base: date, weekday: int, direction: int, forward: bool) -> int:
    """A bare "Monday" has no direction, and can be `base` itself; "last" and "next" Monday cannot."""
    ahead = (weekday - base.weekday()) % 7
    if direction > 0:
        return ahead or 7
    return ahead if not direction and (forward or not ahead) else ahead - 7


def _moved(base: date, precision: Precision, amount: int, shift: Shift) -> tuple[date, Precision] | None:
    """The result is no finer than the unit, and there is none when the anchor is coarser than the unit."""
    if shift.unit == "year":
        return date(base.year + amount, 1, 1), "year"
    if shift.unit == "month" and precision != "year":
        return add_months(base.replace(day=1), amount), "month"
    if precision != "day":
        return None
    if shift.months:
        base = add_months(base, shift.months)
    if shift.unit == "half month":
        return (base + timedelta(15 * amount)).replace(day=1), "month"
    if shift.unit == "calendar week":
        monday = base + timedelta(7 * amount - base.weekday())
        return (monday.replace(day=1), "month") if (monday + timedelta(6)).month == monday.month else None
    if shift.unit == "hour":
        return None if amount % 24 else (base + timedelta(amount // 24), "day")
    return base + timedelta(amount * 7 if shift.unit == "week" else amount) + timedelta(shift.days), "day"

"""One value of a series."""

from typing import NamedTuple

from recipe.kinds.variables.outcomes import ValueMention
from recipe.kinds.variables.series.places import Place
from recipe.kinds.variables.series.times import Time


class Value(NamedTuple):
    mention: ValueMention
    time: Time
    place: Place

    def says_the_same(self, other: "Value") -> bool:
        mine = self.mention
        theirs = other.mention
        return (mine.as_written, mine.low) == (theirs.as_written, theirs.low) and _may_be(mine.total, theirs.total)

    def may_share_specimen(self, other: "Value") -> bool:
        """Whether nothing that is said of their sides and specimens tells them apart."""
        return all(map(_may_be, self.place, other.place))

    def may_share_date(self, other: "Value") -> bool:
        """A month holds its days, and no date holds them all."""
        mine = self.time.date or ""
        theirs = other.time.date or ""
        return mine.startswith(theirs) or theirs.startswith(mine)

    def placed_like(self, other: "Value") -> "Value":
        """With what the other says of their side and specimen, where this one says nothing."""
        place = Place(*(mine or theirs for mine, theirs in zip(self.place, other.place, strict=True)))
        return self._replace(place=place)


def _may_be(one: object, other: object) -> bool:
    return one is None or other is None or one == other

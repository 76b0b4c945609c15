"""The places in the text that offer a value for a variable, and the words around them as features."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

import numpy as np

from recipe.kinds.variables.learning.amounts import PLAINLY, Amounts, find_amounts, readings
from recipe.kinds.variables.learning.records import Records
from recipe.kinds.variables.learning.targets import OTHER, Values
from recipe.kinds.variables.reading import as_text
from recipe.scorers.arrays import Flags, Floats, Hashes, Integers, sums_by
from recipe.scorers.mention_model import COLUMN_BITS
from recipe.scorers.tokens import DIGITS, Tokens, bucket_of, joined
from recipe.text.quantities.units import parse_unit

NUMERAL, SPELLED, SUM, AFFIRMED, SET_ASIDE = range(5)  # where an offer comes from. The last two are the rules'

_WINDOW = 6  # tokens on each side
_ANY_NUMBER = np.uint64(1)
_LARGEST_COUNT = 500
_PARTS_OF_A_NOTE = 5
_DETAILS = 3
# The numbers of a list stand between the same tokens. Each pair gives their places, as a number's features have them.
_LIST_FRAMES = ((0, 1), (1, 3))


class Offers(NamedTuple):
    firsts: Integers  # tokens
    lasts: Integers
    codes: Integers
    origins: Integers
    features: Integers

    def take(self, rows: Flags | Integers) -> "Offers":
        return Offers(*(column[rows] for column in self))


class OfferFinder:
    """Every numeral and list of numerals offers a value, and so does each of the rules' mentions."""

    def __init__(self, records: Records, is_read: Flags) -> None:
        """`is_read` says which notes any variable is read in."""
        self._records = records
        self._is_read = is_read
        self._tokens = records.tokens
        numerals = records.numerals
        self._numerals = numerals.take(is_read[self._tokens.note[numerals.firsts]])
        self._shapes = np.where(self._tokens.sorts == DIGITS, _ANY_NUMBER, self._tokens.hashes)
        self._shapes[numerals.firsts] = _ANY_NUMBER

    def find(self, values: Values, is_read: Flags) -> Offers:
        """In the notes that this variable is read in."""
        groups = [self._by_rules(values)]
        if values.target.spelled:
            groups.append(self._spelled(values))
        groups += self._of_numerals(values, is_read)
        offers = Offers(*map(np.concatenate, zip(*groups, strict=True)))
        is_kept = is_read[self._tokens.note[offers.firsts]] & (offers.codes != OTHER)
        return offers if is_kept.all() else offers.take(is_kept)

    def _by_rules(self, values: Values) -> Offers:
        mentions = self._records.mentions(values.target.name)
        if not len(self._tokens):
            mentions = mentions.slice(0, 0)
        firsts, lasts = self._tokens.covering(*(mentions[name].to_pylist() for name in ("note", "start", "end")))
        details = [_hashed(mentions[name].to_pylist()) for name in ("set_aside", "section", "value")]
        own_words = joined(self._shapes[firsts], self._shapes[lasts])
        origins = np.where(details[0] == crc32(b""), AFFIRMED, SET_ASIDE)
        codes = values.codes(mentions["value"].to_pylist())
        return Offers(firsts, lasts, codes, origins, self._features(firsts, lasts, own_words, details))

    def _spelled(self, values: Values) -> Offers:
        spellings = Tokens(values.target.spelled)
        tokens = self._tokens
        possible = np.flatnonzero(np.isin(tokens.hashes, spellings.hashes)) if len(spellings) else np.zeros(0, int)
        found = [np.zeros((0, 3), int)]
        for number, code in enumerate(values.codes(values.target.spelled)):
            wanted = range(*spellings.firsts[number : number + 2])
            firsts = possible[possible + len(wanted) <= tokens.firsts[tokens.note[possible] + 1]]
            for place, word in enumerate(wanted):
                firsts = firsts[tokens.hashes[firsts + place] == spellings.hashes[word]]
                firsts = firsts[tokens.are_word(firsts + place, spellings.text(word))]
            if len(wanted):
                found.append(np.column_stack([firsts, firsts + len(wanted) - 1, np.full(len(firsts), code)]))
        firsts, lasts, codes = np.concatenate(found).T
        features = self._features(firsts, lasts, self._shapes[firsts])
        return Offers(firsts, lasts, codes, np.full(len(firsts), SPELLED), features)

    def _of_numerals(self, values: Values, is_read: Flags) -> Iterator[Offers]:
        target = values.target
        numbers = self._numerals.numbers
        is_wanted = is_read[self._tokens.note[self._numerals.firsts]]
        if target.type == "category":
            for level, code in zip(target.levels, values.codes(target.levels.values()), strict=True):
                rows = np.flatnonzero(is_wanted & (numbers == level))
                yield self._at_numerals(rows, np.full(len(rows), code), NUMERAL)
            return
        is_wanted &= ~self._numerals.is_roman
        if target.type == "count":
            rows = np.flatnonzero(is_wanted & (numbers % 1 == 0) & (numbers <= _LARGEST_COUNT))
            yield self._at_numerals(rows, _coded(numbers[rows], values), NUMERAL)
            yield from self._sums(rows, values)
            return
        rows = np.flatnonzero(is_wanted & ~self._amounts.is_covered[self._numerals.firsts])
        for salt, scale in enumerate(target.scales):
            yield self._at_numerals(rows, _coded(numbers[rows] * scale, values), NUMERAL, salt)
        yield self._of_amounts(values)

    def _of_amounts(self, values: Values) -> Offers:
        """Only a number without a unit may be in another of the scales."""
        target = values.target
        offered = [
            (row, number * scale, _mask(salt, manner))
            for row, quantity in enumerate(self._amounts.quantities)
            for number, manner in readings(quantity, target.measure)
            for salt, scale in enumerate([1] if quantity.unit else target.scales)
        ]
        rows, numbers, masks = np.reshape(offered, (-1, 3)).T
        rows = rows.astype(int)
        features = self._amount_features[rows] ^ masks.astype(np.int32)[:, None]
        return Offers(
            self._amounts.firsts[rows],
            self._amounts.lasts[rows],
            _coded(numbers, values),
            np.full(len(rows), NUMERAL),
            features,
        )

    def _sums(self, rows: Integers, values: Values) -> Iterator[Offers]:
        """The numbers of one note that stand between the same tokens, as the totals in `(0/4) ... (1/12)`."""
        notes = self._tokens.note[self._numerals.firsts[rows]].astype(np.int64)
        for number, frame in enumerate(_LIST_FRAMES):
            keys = notes
            for place in frame:
                keys = (keys << COLUMN_BITS) | self._numeral_features[rows, place]
            _, firsts, lists, sizes = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
            sums = sums_by(lists, self._numerals.numbers[rows], 0)
            is_list = (sizes > 1) & (sums <= _LARGEST_COUNT)
            offers = self._at_numerals(rows[firsts[is_list]], _coded(sums[is_list], values), SUM, salt=10 + number)
            offers.features[:, -1] = np.minimum(sizes[is_list], 8)
            yield offers

    def _at_numerals(self, rows: Integers, codes: Integers, origin: int, salt: int = 0) -> Offers:
        features = self._numeral_features[rows]
        if salt:
            features ^= _mask(salt)
        return Offers(
            self._numerals.firsts[rows], self._numerals.lasts[rows], codes, np.full(len(rows), origin), features
        )

    @cached_property
    def _numeral_features(self) -> Integers:
        numerals = self._numerals
        return self._features(numerals.firsts, numerals.lasts, _magnitudes(numerals.numbers))

    @cached_property
    def _amounts(self) -> Amounts:
        return find_amounts(self._tokens, self._is_read, self._records.language)

    @cached_property
    def _amount_features(self) -> Integers:
        quantities, firsts, lasts, _ = self._amounts
        magnitudes = _magnitudes(np.array([quantity.value for quantity in quantities]))
        units = _hashed(quantity.unit for quantity in quantities)
        dimensions = _hashed(parse_unit(quantity.unit).dimension for quantity in quantities)
        details = [units, dimensions, joined(dimensions, self._shapes[firsts - 1])]
        return self._features(firsts, lasts, magnitudes, details)

    def _features(self, firsts: Integers, lasts: Integers, own: Hashes, details: Sequence[Hashes] = ()) -> Integers:
        """They never hold the value itself, so what is learned of one value serves the others."""
        tokens = self._tokens
        notes = tokens.note[firsts]
        before = firsts - tokens.firsts[notes]
        after = tokens.firsts[notes + 1] - 1 - lasts
        left = [self._shapes.take(firsts - step, mode="clip") * (step <= before) for step in range(1, _WINDOW + 1)]
        right = [self._shapes.take(lasts + step, mode="clip") * (step <= after) for step in range(1, _WINDOW + 1)]
        touches = (tokens.starts[firsts] == tokens.ends[firsts - 1]).astype(np.uint64)
        by_place = [
            left[0],
            right[0],
            left[1],
            right[1],
            joined(left[0], right[0]),
            *(joined(*side[start:end]) for side in (left, right) for start, end in ((0, 2), (1, 3), (0, 3))),
            joined(tokens.sorts[firsts].astype(np.uint64), touches),
            (before * _PARTS_OF_A_NOTE // tokens.sizes[notes]).astype(np.uint64),
            own,
        ]
        places = [*enumerate(by_place), *((-1, word) for word in left), *((-2, word) for word in right)]
        places += enumerate(details or [np.zeros(len(firsts), np.uint64)] * _DETAILS, start=len(by_place))
        columns = [bucket_of(hashes ^ np.uint64(place + 3 << 58), COLUMN_BITS) for place, hashes in places]
        return np.stack(columns, axis=1)


def _mask(salt: int, manner: str = PLAINLY) -> int:
    """It moves features to other columns, so that they get weights of their own."""
    return int(crc32(bytes([salt]) + manner.encode()) % 2**COLUMN_BITS) if salt or manner else 0


def _magnitudes(numbers: Floats) -> Hashes:
    return np.searchsorted([0, 1, 4, 99], numbers).astype(np.uint64)


def _coded(numbers: Floats, values: Values) -> Integers:
    """A number that is not plausible is OTHER."""
    low, high = values.target.measure.plausible or (-np.inf, np.inf)
    distinct, places = np.unique(numbers, return_inverse=True)
    return values.codes(as_text(number) if low <= number <= high else "" for number in distinct.tolist())[places]


def _hashed(texts: Iterable[str]) -> Hashes:
    return np.array([crc32(text.encode()) for text in texts], np.uint64)

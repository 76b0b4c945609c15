"""A cue governs its own noun, which is not always the span. Words are tokens, as `tokens.tokenize` gives them."""

from recipe.core.wording.qualifiers import Heads

_MODIFIERS = 3  # words between a link and the span: "of | her left ovarian | cyst"
_TEST_REACH = 6  # words from a test to what it looks for


def last_item(tokens: list[str], start: int, span: int, heads: Heads) -> int:
    """Where the item of a list that holds the span starts, at `start` or later."""
    for place in range(span - 1, start - 1, -1):
        if tokens[place] in heads.item_ends:
            return place + 1
    return start


def is_acted_on(cue: list[str], words: list[str], heads: Heads) -> bool:
    """Whether what is denied is an effect on the span, or of it: "did not help the cellulitis"."""
    return not heads.effects.isdisjoint(cue + words) and heads.hedges.isdisjoint(words)


def is_taken_for_granted(cue: list[str], words: list[str], heads: Heads) -> bool:
    """Whether the cue is about something in the `words` that lead from it to the span, and presupposes the span.

    >>> from recipe.lang.en.heads import HEADS
    >>> is_taken_for_granted(["no"], ["flare", "of", "his"], HEADS)
    True
    >>> is_taken_for_granted(["no"], ["sign", "of", "the"], HEADS)
    False
    """
    link = next((place for place in reversed(range(len(words))) if words[place] in heads.links), 0)
    modifiers = words[link + 1 :]
    if not link or len(modifiers) > _MODIFIERS or not heads.hedges.isdisjoint(modifiers):
        return False
    lead = cue + words[:link]
    is_possessed = not heads.possessives.isdisjoint(modifiers[:1])
    is_definite = not heads.articles.isdisjoint(words[link : link + 2])
    if words[link] in heads.source_links and (is_possessed or is_definite):
        return True
    if lead[-1] in heads.transparent or lead[-1] in heads.hedges:
        return False
    is_weak = words[link] in heads.weak_links
    if is_possessed and not heads.opaque.isdisjoint(lead):
        return True
    if not heads.opaque.isdisjoint(lead[-3:]):
        return words[link] in heads.bare_links or (is_definite and not is_weak)
    if is_weak or not heads.transparent.isdisjoint(words[max(0, link - 2) : link]):
        return False
    follows_a_noun = not heads.noun_opens.isdisjoint(lead[-3:-1])
    return is_possessed or (is_definite and follows_a_noun)


def result_is_anothers(before: list[str], span: list[str], between: list[str], heads: Heads) -> bool:
    """Whether a result word belongs to a marker or a test that stands `between` the span and it.

    >>> from recipe.lang.en.heads import HEADS
    >>> result_is_anothers([], ["breast", "cancer"], ["her", "#number"], HEADS)
    True
    >>> result_is_anothers([], ["hepatitis"], ["serology"], HEADS)
    False
    """
    if not between or not heads.searches.isdisjoint(before[-_TEST_REACH:]):
        return False
    if not heads.attaches.isdisjoint(between[:2]) and not heads.searches.isdisjoint(between):
        return True
    ends_in_a_number = len(between) > 1 and between[-1] == "#number"  # "SOX10"
    has_a_marker = ends_in_a_number or not heads.markers.isdisjoint(between)
    return has_a_marker and bool(heads.disease.search(" ".join(span + between[:2])))

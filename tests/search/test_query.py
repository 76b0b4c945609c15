import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recipe import ConfigError
from recipe.core.logic import Operation
from recipe.fulltext.query import parse, terms_of


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("a b OR c", "(a and b) or c"),
        ("a ou b Et c SAUF d", "a or (b and c and not d)"),
        ("not(a or b)c", "not (a or b) and c"),
        ("[a or b] c", "(a or b) and c"),
        ("« perte\u00a0de poids » “b c” 'd e' ‘f g’", '"perte de poids" and "b c" and "d e" and "f g"'),
        ("'perte d'appétit' l’œdème", '"perte d\'appétit" and "l’œdème"'),
        ('"chest pa"* vomit* "ET" où', '"chest pa*" and vomit* and "ET" and où'),
    ],
)
def test_how_a_query_is_read(typed, read):
    assert str(parse(typed, "en")) == read


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "character 1: a word or a phrase is missing"),
        ("a and", "character 6: a word or a phrase is missing"),
        ("a and or b", "character 7: .* between quotes"),
        ("a (b or c", "character 3: this bracket is never closed"),
        ("a b) c", "character 4: this bracket was never opened"),
        ('a "b c', "character 3: this quote is never closed"),
        ('a ""', "character 3: this holds no Latin letter"),
        ("a && b", "character 3: .* The operators are"),
        ("a *itis", r"character 3: \* stands only at the end"),
        ("a*", "needs 2 letters"),
        ("fever -cough", "character 7: this sign"),
        ("HER2-", "character 1: this sign"),
        ("(" * 21 + "a" + ")" * 21, "character 21: .* nested 20 deep"),
        ("not " * 90 + "a", "nested 20 deep"),
        ("a " * 101, "character 201: .* 100 terms"),
        ('"' + "a " * 13 + '"', "12 words"),
        ("a" * 2001, "the most is 2,000"),
    ],
)
def test_a_malformed_query_says_where(typed, message):
    with pytest.raises(ConfigError, match=message):
        parse(typed, "en")


TREES = st.recursive(
    st.sampled_from(["fever", "vomit*", '"chest pain"', '"or"', "her2+", "fièvre"]).map(lambda term: parse(term, "en")),
    lambda inner: (
        st.builds(Operation, st.just("not"), st.tuples(inner))
        | st.builds(Operation, st.sampled_from(["and", "or"]), st.lists(inner, min_size=2, max_size=3).map(tuple))
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(TREES)
def test_a_printed_query_reads_back(tree):
    assert parse(str(tree), "en") == tree


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*"()\"«»'* +-.;", "ab", "é", " or ", " not "]) | st.text(max_size=2)).map("".join))
def test_any_text_gives_plain_words_or_a_message(text):
    try:
        query = parse(text, "en")
    except ConfigError as error:
        assert "character" in str(error)
    else:
        for term, _ in terms_of(query):
            assert term.words
            assert all(word.isalnum() or word in "+.;!?" for word in term.words)

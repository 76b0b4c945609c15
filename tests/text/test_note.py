import re

from hypothesis import given, settings
from hypothesis import strategies as st

from recipe.text.note import Note


@settings(derandomize=True)
@given(st.lists(st.sampled_from(["ER", "90", ".", " ", "   ", "\r\n", "\n  ", "\t", "\u200b", "😀"])).map("".join))
def test_a_word_of_the_untouched_text_is_found_in_the_tidy_one(text):
    note = Note(text)
    for word in re.finditer(r"\w+", text):
        assert note.tidy[note.in_tidy(word.start()) : note.in_tidy(word.end())] == word[0]


def test_nuls_between_letters_are_invisible():
    note = Note("\0p\0T\x003\0 \0 \0N\x001")
    assert note.folded == b"pt3 n1"
    assert note.text[slice(*note.original(0, 3))].replace("\0", "") == "pT3"

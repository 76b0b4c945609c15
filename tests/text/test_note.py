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

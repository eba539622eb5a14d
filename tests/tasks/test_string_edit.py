"""The baseline that answers analogies from spelling."""

import pytest

from wordspace.tasks.string_edit import edited_answer

WORDS = {"walked", "cities", "boys", "unclear", "clear", "dog", "policewoman", "cats"}


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("jump jumped walk", "walked"),
        ("jumping jumped walking", "walked"),
        ("baby babies city", "cities"),
        ("cats cat dogs", "dog"),
        ("aware unaware clear", "unclear"),
        ("unaware aware unclear", "clear"),
        ("man woman policeman", "policewoman"),
        ("baby babies dog", None),  # the edit does not fit
        ("cat cats mouse", None),  # it makes no known word
        ("cat cats cat", None),  # it makes a word of the question
        ("athens greece oslo", None),
    ],
)
def test_the_edit_of_a_into_b_is_made_to_c(question, expected):
    assert edited_answer(*question.split(), WORDS) == expected


def test_of_two_edits_that_fit_the_one_that_keeps_more_wins():
    assert edited_answer("sit", "sesit", "slit", {"seslit", "slesit"}) == "seslit"
    assert edited_answer("tis", "tises", "tils", {"tilses", "tisels"}) == "tilses"

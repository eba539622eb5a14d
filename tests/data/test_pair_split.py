"""The split of analogies and similarity sets by word pair."""

from collections import Counter

from wordspace.data.analogies import is_development_pair, read_questions, split_by_pair
from wordspace.data.bundled import bundled_file


def test_a_pair_keeps_its_side_in_any_order_and_case():
    pairs = [(f"wörd{number}", "other") for number in range(40)]
    sides = [is_development_pair(*pair) for pair in pairs]
    assert sides == [is_development_pair(second.title(), first.upper()) for first, second in pairs]
    assert 10 < sum(sides) < 30


def test_held_out_questions_share_no_pair_with_development_questions():
    questions = read_questions(bundled_file("questions-words.txt"))
    sides, pairs = split_by_pair(questions), {"development": set(), "held out": set(), "mixed": set()}
    for side, words in zip(sides, questions.words, strict=True):
        pairs[side] |= {frozenset(words[:2]), frozenset(words[2:])}
    assert not pairs["development"] & pairs["held out"]
    assert all(is_development_pair(*pair) for pair in pairs["development"])
    # Tracked choices rest on this very split.
    assert Counter(sides) == {"development": 5072, "mixed": 9811, "held out": 4661}

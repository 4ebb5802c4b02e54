"""Buttons are packed into rows that a phone can show."""

import pytest

from bot.screens.screen import Button, packed


@pytest.mark.parametrize(
    ("labels", "most_rows", "sizes"),
    [
        ("Ana Ben Cy Dee Eli", 3, [5]),
        ("Werewolf Seer Robber Villager Troublemaker", 3, [3, 2]),
        ("Paranormal_Investigator Seer Witch Drunk", 3, [1, 3]),
        ("Bartholomew " * 14, 3, [5, 5, 4]),
        ("Ana Ben Cy Dee Eli Fay Maximilian", 3, [4, 3]),
        ("", 3, []),
    ],
)
def test_rows_are_as_few_and_as_even_as_the_words_allow(labels, most_rows, sizes):
    rows = packed([Button(label) for label in labels.split()], most_rows)
    assert [len(row) for row in rows] == sizes
    assert [each.text for row in rows for each in row] == labels.split()

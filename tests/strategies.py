"""Hypothesis strategies that several files use."""

from functools import partial

from hypothesis import strategies as st

# The same characters as in `st.text()`, which takes seconds to find them in a new checkout.
any_text = partial(st.text, st.characters(exclude_categories=["Cs"]))

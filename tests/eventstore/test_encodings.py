from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore.encodings import LineTooLong, read_lines

LINES = st.lists(
    st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\n\ufeff")), max_size=4
)
FORMS = [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")]


class Pipe(BytesIO):
    def read1(self, size):
        return super().read1(1)


@given(LINES, st.sampled_from(FORMS), st.sampled_from(["\n", "\r\n", "\r"]))
def test_any_text_reads_the_same_however_it_is_saved_and_arrives(lines, form, ending):
    mark, encoding = form
    saved = (mark + "".join(line + ending for line in lines)).encode(encoding)
    for source in (BytesIO, Pipe):
        assert list(read_lines(source(saved), 1000, "strict")) == lines


def test_a_stray_byte_spoils_only_itself():
    saved = b"caf\xe9\n" + "Иван".encode()
    assert list(read_lines(BytesIO(saved), 4)) == ["caf\ufffd", "Иван"]


def test_a_line_past_the_limit_is_refused_before_its_end():
    pipe = Pipe(b"ok\n" + b"x" * 1000)
    with pytest.raises(LineTooLong, match="line 2 is over the limit of 10 characters"):
        list(read_lines(pipe, 10))
    assert pipe.tell() == 14

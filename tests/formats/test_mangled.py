"""Whatever is done to a file, it gives a sound map or one of our errors."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.builders import one_of_each
from fuzz.maps import check

FILES = one_of_each()
ODD_VALUES = [
    b"",
    b"0",
    b"-1",
    b"1e308",
    b"nan",
    b"9" * 30,
    b"null",
    b"[]",
    b"{}",
    b'"',
    b"\n",
    b"\xff",
    "²".encode(),
]


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_mangled_files(name, data):
    tokens = re.findall(rb"[\w.]+|.", FILES[name], re.DOTALL)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(tokens) - 1))
        tokens[at] = data.draw(st.sampled_from(ODD_VALUES) | st.sampled_from(tokens))
    check(b"".join(tokens))

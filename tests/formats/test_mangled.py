"""Whatever is done to a file, it gives a sound map or one of our errors."""

import pytest
from formats.builders import one_of_each
from fuzz.maps import ODD_VALUES, TOKEN, check
from hypothesis import given
from hypothesis import strategies as st

FILES = one_of_each()


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_mangled_files(name, data):
    tokens = TOKEN.findall(FILES[name])
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(tokens) - 1))
        tokens[at] = data.draw(st.sampled_from(ODD_VALUES) | st.sampled_from(tokens))
    check(b"".join(tokens))

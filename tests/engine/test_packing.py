from hashlib import sha256

from hypothesis import given
from hypothesis import strategies as st

from indexer.engine.embedded.packing import DICTIONARY, pack, unpack

LINES = st.binary().map(lambda it: it.replace(b"\n", b""))


@given(st.dictionaries(LINES, LINES, min_size=1))
def test_fields_come_back_as_they_were(fields):
    assert unpack(pack(fields)) == fields


def test_the_dictionary_that_stored_records_need_is_unchanged():
    digest = sha256(DICTIONARY.read_text("utf-8").encode()).hexdigest()
    assert digest[:16] == "162410be09293a21"

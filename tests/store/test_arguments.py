import io

import pytest

from indexer.errors import UsageError


def test_a_number_as_id_and_a_text_stream_are_refused_with_the_cause(library):
    library.add_text("The Sun is a star.", id="7")
    with pytest.raises(UsageError, match="string"):
        library.add_text("Jazz is music.", id=8)
    with pytest.raises(UsageError, match="bytes"):
        library.export(io.StringIO())

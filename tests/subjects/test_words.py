import numpy as np
import pytest

from indexer.subjects.words import Spellings


@pytest.mark.parametrize(
    ("word", "part", "is_found"),
    [
        ("mikrobiologie", "biologie", True),
        ("diagnosis", "gnosis", False),
        ("versicherung", "sicherung", False),
    ],
)
def test_what_follows_a_mere_prefix_is_no_part(word, part, is_found):
    assert bool(len(Spellings([word]).parts(np.sort(Spellings([part]).keys)).words)) == is_found

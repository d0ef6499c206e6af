import pytest

from indexer.documents.metadata import language_code, marc_language


@pytest.mark.parametrize(("stated", "code"), [("tib", "bo"), ("mar", "mr"), ("zul", "zu")])
def test_a_catalogues_language_code_is_known(stated, code):
    assert (language_code(stated), marc_language(code)) == (code, stated)

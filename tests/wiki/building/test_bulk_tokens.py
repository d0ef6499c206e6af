import pytest
from hypothesis import given
from hypothesis import strategies as st

from indexer.language.tokens import fold, stem
from indexer.language.vocabulary import Vocabulary
from indexer.wiki.building import bulk_tokens
from indexer.wiki.building.batch import FORM

PIECES = [*"aB1.-'+#&*: \n\xa0é", "The ", "houses", "Häuser", "x" * 15]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=20).map("".join)


@pytest.mark.parametrize("lang", ["en", "de"])
@given(st.lists(st.lists(TEXTS, max_size=4), max_size=3))
def test_tokens_are_those_of_the_plain_scanner(lang, calls):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bulk_tokens, "_SLOT_BITS", 3)  # so that chunks push each other out
        scanner, plain, stems = bulk_tokens.BulkScanner(lang), Vocabulary(lang), {}
        for texts in calls:
            scanned = scanner.scan(texts)
            keys, spellings = scanner.new_stems()
            stems.update(zip(keys.tolist(), spellings, strict=True))
            assert len(scanned.offsets) == len(texts) + 1
            for row, text in enumerate(texts):
                numbers, found = plain.scan(text), scanner.forms[scanned[row]]
                assert found.tolist() == plain.table[numbers][list(FORM.names)].tolist()
                assert [stems[key] for key in found["term"].tolist()] == [
                    stem(fold(plain.forms[n]), lang) if plain.table["term"][n] else ""
                    for n in numbers
                ]

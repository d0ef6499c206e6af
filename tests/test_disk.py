import pytest

from indexer import disk
from indexer.errors import IndexerError


@pytest.mark.parametrize(
    ("size", "text"),
    [
        (0, "0 bytes"),
        (999, "999 bytes"),
        (999_999, "1 MB"),
        (2_540_000_000, "2.54 GB"),
        (312_400_000_000, "312 GB"),
    ],
)
def test_sizes_have_three_digits_at_most(size, text):
    assert disk.format_size(size) == text


def test_a_small_job_that_fits_passes_in_silence(tmp_path):
    said = []
    disk.require_space(tmp_path / "not" / "yet", 1000, "Building it", said.append)
    assert not said
    assert not (tmp_path / "not").exists()


def test_a_job_that_does_not_fit_is_refused_with_advice(tmp_path):
    with pytest.raises(IndexerError, match=r"needs about 900 TB in .* is free.*INDEXER_HOME"):
        disk.require_space(tmp_path, 9 * 10**14, "Building it", print)


@pytest.mark.parametrize(
    ("free", "ending"), [(8 * 10**9, "8 GB is free."), (None, "the free space is unknown.")]
)
def test_a_large_job_is_announced(free, ending):
    said = []
    disk.check_space("on the server", 3 * 10**9, free, "Loading it", said.append)
    assert said == [f"Loading it needs about 3 GB on the server; {ending}"]


@pytest.mark.parametrize("estimate", [disk.build_space, disk.section_index_space])
def test_a_compressed_dump_needs_more_than_a_plain_one_of_its_size(estimate):
    assert estimate(10**9) > 3 * estimate(10**9, compressed=False) > 0

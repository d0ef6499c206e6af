"""What a reader refuses. Every limit lies well above real use, such as a 2,000-page book."""

from indexer.errors import DocumentError

MEGABYTE = 1 << 20

MAX_FILE_BYTES = 2048 * MEGABYTE  # PDF and zipped formats, whose size is mostly pictures
MAX_TEXT_BYTES = 100 * MEGABYTE  # text, Markdown, HTML, and one record
MAX_UNPACKED_BYTES = 256 * MEGABYTE  # the markup inside one DOCX, ODT or EPUB
MAX_SPREADSHEET_BYTES = 256 * MEGABYTE  # packed; a sheet is held in memory
ROWS_ABOVE_HEADER = 30
MAX_NESTING = 250
MAX_PAGES = 20_000
MAX_BLOCKS = 200_000  # no text is refused for this: beyond it, short blocks are joined

# A worker is stopped when its reader shows no progress for this long. Each PDF page is progress.
READ_SECONDS = 300
OCR_PAGE_SECONDS = 180

MAX_METADATA_FIELDS = 200
MAX_METADATA_NAME = 100
MAX_METADATA_VALUE = 30_000
MAX_FACET_VALUE = 250
MAX_SUBJECTS = 1_000
MAX_IDENTIFIERS = 100
MAX_TITLE = 2_000
MAX_ID_BYTES = 400


def check_size(size: int, limit: int, what: str = "the file") -> None:
    if size > limit:
        raise DocumentError(
            f"too large: {what} has {-(-size // MEGABYTE):,} MB, "
            f"and the limit is {limit // MEGABYTE:,} MB"
        )

"""What a knowledge base says about itself. The file is written last, and read first."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from indexer.errors import FormatVersionError, IndexerError

FORMAT_VERSION = 2
MANIFEST = "manifest.json"
_ADDED_IN = {
    2: (
        "the categories that templates give",
        "the words of more inline templates",
        'the top categories of a wiki whose root is "Articles"',
    )
}


@dataclass(frozen=True, slots=True)
class Manifest:
    name: str
    lang: str
    url_prefix: str  # an article's address, less its title; "" if the wiki has none
    capitalised: bool  # whether titles start with a capital whatever a link says
    article_count: int  # articles with text
    concept_count: int  # also those without, and portals
    content_hash: str = ""
    counts: dict[str, int] = field(default_factory=dict)  # for display
    sources: list[str] = field(default_factory=list)
    source_stamp: str = ""  # tells whether the dump has changed, without reading it
    format: int = FORMAT_VERSION

    def rebuild_adds(self) -> list[str]:
        """Name what this release reads from a dump, and cannot derive from what is stored."""
        return [it for format, added in _ADDED_IN.items() if format > self.format for it in added]

    def write(self, folder: Path) -> None:
        (folder / MANIFEST).write_text(json.dumps(asdict(self), indent=2), "utf-8")

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        step = "Build it again with `indexer wiki build` or `indexer wiki fetch`"
        try:
            fields = json.loads((folder / MANIFEST).read_bytes())
            if (version := fields["format"]) not in range(1, FORMAT_VERSION + 1):
                raise FormatVersionError(
                    f"The knowledge base in {folder} has format {version}, and this release reads "
                    f"formats up to {FORMAT_VERSION}. {step}, or use the release that made it."
                )
            return cls(**fields)
        except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
            raise IndexerError(
                f"The knowledge base in {folder} is missing or damaged. {step}."
            ) from None

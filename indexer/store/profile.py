"""What a collection remembers about itself."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

import orjson
import xxhash

from indexer.encoder.version import EncoderVersion, shipped_weights
from indexer.store.formats import FORMAT, check_format, upgraded_settings
from indexer.tagging.settings import TaggingSettings
from indexer.tagging.version import tagger_fingerprint


@dataclass(frozen=True, slots=True)
class WikiVersion:
    name: str
    hash: str


@dataclass(frozen=True, slots=True)
class Root:
    """A folder whose name starts the ids of its files."""

    path: str
    deep: bool  # false while only single files in it were given
    machine: str


@dataclass(frozen=True, slots=True)
class CatalogueFile:
    path: str
    options: dict[str, Any]


@dataclass(slots=True)
class Profile:
    wikis: dict[str, WikiVersion] = field(default_factory=dict)  # by language
    settings: TaggingSettings = field(default_factory=TaggingSettings)
    generation: int = 0  # counts the times that every document was to be tagged anew
    retagging: bool = False  # the latest of those is unfinished
    excludes: list[str] = field(default_factory=list)
    roots: dict[str, Root] = field(default_factory=dict)
    # By the id of the file or folder that each was given for.
    catalogues: dict[str, CatalogueFile] = field(default_factory=dict)
    # Vocabularies, and a program's own schemes: each one's version, as it is now if it is at hand.
    vocabs: dict[str, str] = field(default_factory=dict)
    encoder: EncoderVersion | None = None

    def stamp(self, lang: str) -> str:
        """Sum up how a document in this language is tagged. One with another stamp is stale."""
        wiki = self.wikis.get(lang)
        inputs = [  # one line for each thing that labels depend on
            self.generation,
            tagger_fingerprint(),
            wiki and wiki.hash,
            self.settings if wiki else self.settings.min_weight,
            self.vocabs and [self.vocabs, self.settings.blocked_subjects],
            *([self.encoder.fingerprint, shipped_weights()] if self.encoder else []),
        ]
        return xxhash.xxh3_64_hexdigest(orjson.dumps(inputs, option=orjson.OPT_SORT_KEYS))[:10]

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **asdict(self), "settings": self.settings.to_json()}

    @classmethod
    def from_json(cls, stored: dict[str, Any], place: str) -> Self:
        data = dict(stored)
        found = check_format(data.pop("format", None), place)
        nested: dict[str, Any] = {
            "wikis": {lang: WikiVersion(**wiki) for lang, wiki in data["wikis"].items()},
            "settings": TaggingSettings.from_json(upgraded_settings(data["settings"], found)),
            "roots": {name: Root(**root) for name, root in data["roots"].items()},
            "catalogues": {id: CatalogueFile(**file) for id, file in data["catalogues"].items()},
            "encoder": EncoderVersion(**it) if (it := data.get("encoder")) else None,
        }
        return cls(**data | nested)

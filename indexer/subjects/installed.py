"""The vocabularies in a data folder.

Each is the folder vocabularies/NAME, which can be copied. Its manifest names the subfolders of the
edition and the model. A new one is written beside them, and replacing the manifest makes it count.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import xxhash

from indexer.errors import FormatVersionError, IndexerError, NotFoundError
from indexer.files import FOLDER_NAME, checked_folder_name, file_lock, write_synced
from indexer.subjects.calibration import AtCut, Expectation
from indexer.subjects.tables import Tables
from indexer.subjects.trees import Trees
from indexer.subjects.vocabulary import Edition

FORMAT = 1
# Raise it with every change to the code or the shipped trees that gives a text other subjects.
CODE_VERSION = 3
TREES = "trees.json"
_MANIFEST = "vocabulary.json"
_PART = re.compile(r"(?:edition|model)-[0-9a-f]{16}")


@dataclass(frozen=True, slots=True)
class Training:
    records: int
    subjects: int  # distinct ones
    expected: Expectation


@dataclass(frozen=True, slots=True)
class Manifest:
    edition: Edition
    edition_folder: str
    training: Training | None = None
    model_folder: str = ""

    @property
    def version(self) -> str:
        """It does not change with what is learned from people's decisions."""
        parts = f"{CODE_VERSION} {self.edition_folder} {self.model_folder} {self.edition}"
        return xxhash.xxh3_64_hexdigest(parts.encode())


class Vocabularies:
    def __init__(self, home: Path) -> None:
        self.folder = home / "vocabularies"
        self._read: dict[str, tuple[tuple[int, int], Manifest]] = {}

    def names(self) -> list[str]:
        found = (path.parent.name for path in self.folder.glob(f"*/{_MANIFEST}"))
        return sorted(filter(FOLDER_NAME.fullmatch, found))

    def find(self, name: str) -> Manifest | None:
        """Give the manifest as it is now, which costs one look at the disk."""
        path = self.folder / name / _MANIFEST
        try:
            if not FOLDER_NAME.fullmatch(name):
                return None
            mark = (status := path.stat()).st_ino, status.st_mtime_ns
            if name not in self._read or self._read[name][0] != mark:
                self._read[name] = mark, _parsed(path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        return self._read[name][1]

    def require(self, name: str) -> Manifest:
        if manifest := self.find(name):
            return manifest
        known = ", ".join(self.names())
        raise NotFoundError(
            f'There is no vocabulary "{name}". '
            + (
                f"Loaded: {known}."
                if known
                else "Load one with `indexer vocab load FILE --name N`."
            )
        )

    def changed_at(self, name: str) -> float:
        return (self.folder / name / _MANIFEST).stat().st_mtime

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """Wait for any other process that is loading, training or removing this name."""
        with file_lock(self.folder / f".{checked_folder_name(name, 'vocabulary')}.lock"):
            try:
                yield
            finally:
                shutil.rmtree(self._unfinished(name), ignore_errors=True)

    def write_part(self, name: str, kind: str, tables: Tables, trees: Trees | None = None) -> str:
        """Write an "edition" or a "model", and give its folder's name. Hold the lock."""
        shutil.rmtree(staging := self._unfinished(name), ignore_errors=True)
        staging.mkdir()
        tables.save(staging)
        if trees:
            (staging / TREES).write_text(json.dumps(trees.to_json()), "utf-8")
        digest = xxhash.xxh3_64()
        for path in sorted(staging.iterdir()):
            with path.open("r+b") as file:
                while data := file.read(1 << 20):
                    digest.update(data)
                os.fsync(file.fileno())
        target = self.folder / name / f"{kind}-{digest.hexdigest()}"
        target.mkdir(parents=True, exist_ok=True)
        for path in list(staging.iterdir()):  # over the same content, this mends any damage
            path.replace(target / path.name)
        return target.name

    def commit(self, name: str, manifest: Manifest) -> None:
        """Hold the lock."""
        staged, folder = self._unfinished(name) / _MANIFEST, self.folder / name
        write_synced(staged, json.dumps({"format": FORMAT} | asdict(manifest), indent=2).encode())
        staged.replace(folder / _MANIFEST)
        used = manifest.edition_folder, manifest.model_folder
        for path in folder.iterdir():
            if _PART.fullmatch(path.name) and path.name not in used:
                shutil.rmtree(path, ignore_errors=True)

    def remove(self, name: str) -> None:
        if name not in self.names():  # a damaged one can be removed too
            self.require(name)
        with self.locked(name):
            shutil.rmtree(self._unfinished(name), ignore_errors=True)
            (self.folder / name).rename(self._unfinished(name))

    def _unfinished(self, name: str) -> Path:
        return self.folder / f".{name}.unfinished"


def _parsed(path: Path) -> Manifest:
    try:
        fields = json.loads(path.read_bytes())
        if (found := fields.pop("format")) != FORMAT:
            raise FormatVersionError(
                f"The vocabulary in {path.parent} has format {found}, and this release reads "
                f"format {FORMAT}. Use the release that made it."
            )
        training = fields["training"] and _training(**fields["training"])
        return Manifest(**fields | {"edition": Edition(**fields["edition"]), "training": training})
    except (ValueError, KeyError, TypeError, AttributeError):
        raise IndexerError(
            f"{path} is damaged. Remove the vocabulary with `indexer vocab remove`, then load and "
            "train it again."
        ) from None


def _training(records: int, subjects: int, expected: dict[str, Any]) -> Training:
    cuts: dict[str, Any] = {
        name: expected[name] and AtCut(**expected[name]) for name in ("default", "precise")
    }
    return Training(records, subjects, Expectation(**expected | cuts))

"""Reading files of seeds and of listed terms, in the layouts that people give them."""

from pathlib import Path

from indexer.documents.tables import Row, column_name, read_cells, read_table
from indexer.errors import DocumentError
from indexer.language.tokens import WORD
from indexer.lexicons.terms import term_key

Pairs = list[tuple[str, list[str]]]  # terms with their themes
_Cells = list[tuple[int, list[str]]]  # rows with their line numbers

_TERM_COLUMNS = [
    "term", "terms", "word", "words", "keyword", "keywords", "seed", "seeds", "begriff", "begriffe",
    "wort", "wörter", "stichwort", "stichwörter", "schlagwort", "schlagwörter", "benennung",
]  # fmt: skip
_THEME_COLUMNS = [
    "themes", "theme", "topic", "topics", "category", "categories", "domain", "domains", "subject",
    "subjects", "thema", "themen", "kategorie", "kategorien", "sachgebiet", "sachgebiete",
    "fachgebiet", "fachgebiete",
]  # fmt: skip
# The share of distinct values in a column. Themes repeat, since each needs several seeds.
_OF_THEMES, _OF_TERMS = 0.6, 0.85
_FEWEST_ROWS = 4  # to tell by
_HEADER_ROWS = 30


def read_seeds(path: Path) -> Pairs:
    """Give each row's term and themes. A term may repeat, and one with no theme is a negative."""
    cells = read_cells(path, _TERM_COLUMNS + _THEME_COLUMNS)
    rows = _named_rows(path) if cells is None or _has_header(cells) else _rows(path, cells)
    pairs = []
    for row in rows:
        term, themes = _term(row), row.values(_first_of(_THEME_COLUMNS, row))
        if themes and not term:
            raise DocumentError(f"{path}: line {row.line} has a theme but no term")
        # An export's unreviewed proposals are no seeds.
        if (themes or WORD.search(term)) and row.text("status").lower() != "proposed":
            pairs.append((term, themes))
    if not any(themes for _, themes in pairs):
        raise DocumentError(f"{path}: it holds no term with a theme")
    return pairs


def read_terms(path: Path) -> list[str]:
    """Read the column of terms, or a bare list."""
    cells = read_cells(path, _TERM_COLUMNS)
    if cells and not any(any(row[1:]) or column_name(row[0]) in _TERM_COLUMNS for _, row in cells):
        return [row[0] for _, row in cells]
    return [term for row in read_table(path, [], _TERM_COLUMNS) if (term := _term(row))]


def _term(row: Row) -> str:
    return row.text(_first_of(_TERM_COLUMNS, row))


def _first_of(names: list[str], row: Row) -> str:
    return next((name for name in names if row.text(name)), "")


def _has_header(cells: _Cells) -> bool:
    """A seed may be "word", and a theme "subjects", so one known name alone needs more proof."""
    for _, row in cells[:_HEADER_ROWS]:
        names = set(map(column_name, row))
        if "term" in names and row is cells[0][1]:
            return True
        if not (names.isdisjoint(_TERM_COLUMNS) or names.isdisjoint(_THEME_COLUMNS)):
            return True
    return False


def _named_rows(path: Path) -> list[Row]:
    rows = read_table(path, [], _TERM_COLUMNS + _THEME_COLUMNS)
    found = {name: None for row in rows for name in row.fields}
    for names in (_TERM_COLUMNS, _THEME_COLUMNS):
        if rows and found.keys().isdisjoint(names):
            raise DocumentError(
                f'{path}: there is no "{names[0]}" column; it has {", ".join(found)}'
            )
    return rows


def _rows(path: Path, cells: _Cells) -> list[Row]:
    """Read a table with no known header: a term and its themes a row, or a theme a column."""
    used = sorted({place for _, row in cells for place, cell in enumerate(row) if cell})
    cells = [(line, [row[x] if x < len(row) else "" for x in used]) for line, row in cells]
    if len(used) > 1:
        columns = [[term_key(row[x]) for _, row in cells if row[x]] for x in range(len(used))]
        distinct = [len(set(column)) / len(column) for column in columns]
        # Further cells of a row are themes only if they are so elsewhere, and not remarks.
        has_only_themes = set().union(*columns[2:]) <= set(columns[1])
        if has_only_themes and (distinct[1] <= _OF_THEMES or len(cells) < _FEWEST_ROWS):
            return [Row(line, {"term": row[0], "themes": ";".join(row[1:])}) for line, row in cells]
        if distinct[0] <= _OF_THEMES and len(used) == 2:
            return [Row(line, {"term": row[1], "themes": row[0]}) for line, row in cells]
        if min(distinct) >= _OF_TERMS:
            top = next(n for n, (_, row) in enumerate(cells) if any(row[1:]))  # below any title
            return [
                Row(line, {"term": term, "themes": theme})
                for line, row in cells[top + 1 :]
                for theme, term in zip(cells[top][1], row, strict=True)
                if term
            ]
    if cells:
        raise DocumentError(
            f"{path}: its terms cannot be told from its themes. "
            'Head their columns "term" and "themes".'
        )
    return []

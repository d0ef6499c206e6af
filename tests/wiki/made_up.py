"""Small dumps, written in the test that needs them."""

from xml.sax.saxutils import escape

from indexer.wiki.building.stages import build
from indexer.wiki.dumps.source import DumpFiles
from indexer.wiki.knowledge_base import KnowledgeBase

NAMESPACES = {"Talk": 1, "File": 6, "Template": 10, "Category": 14, "Portal": 100}


def dump_xml(pages, lang="en", namespaces=NAMESPACES, case="first-letter"):
    """`pages` maps titles to wikitext. Page ids count from 1."""
    spaces = "".join(f'<namespace key="{n}">{name}</namespace>' for name, n in namespaces.items())
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>{namespaces.get(title.split(':')[0], 0)}</ns>"
        f"<id>{number}</id><revision><id>7</id><text>{escape(text)}</text></revision></page>\n"
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="{lang}">'
        f"<siteinfo><dbname>{lang}test</dbname><base>https://{lang}.example.org/wiki/Main</base>"
        f"<case>{case}</case><namespaces>{spaces}</namespaces></siteinfo>\n{body}</mediawiki>\n"
    )


def write_dump(path, pages, **site):
    path.write_text(dump_xml(pages, **site), "utf-8")
    return path


def props_sql(rows, columns=("pp_page", "pp_propname", "pp_value", "pp_sortkey")):
    return table_sql("page_props", columns, rows)


def table_sql(name, columns, rows):
    definitions = "".join(f"  `{column}` blob,\n" for column in columns)
    return (
        f"CREATE TABLE `{name}` (\n{definitions}  PRIMARY KEY (`{columns[0]}`)\n) ENGINE=InnoDB;\n"
        f"INSERT INTO `{name}` VALUES {rows};\n"
    )


def build_from(folder, *files, jobs=1):
    folder.mkdir()
    build(DumpFiles.of(files), "test", folder, jobs)
    return KnowledgeBase(folder)


def built(folder, pages, **site):
    return build_from(folder / "built", write_dump(folder / "test.xml", pages, **site))

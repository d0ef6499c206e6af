"""What a category's name tells: that it serves editors, or that it is a fact and not a subject.

Small wikis copy their maintenance categories from the English one, so the English rules for
those apply in every language.
"""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_YEAR = r"(?<![\w.-])(?:1\d{3}|20\d\d)(?:s|er)?\b"

MAINTENANCE = _any_of(
    r"^[^\W\d]{3,}:[^\s\d]",  # a namespace of the wiki: "Wikipedia:Lückenhaft", "Vorlage:…"
    r"^(?:All |Wikipedia )?(?:[Aa]rticles|[Pp]ages|[Rr]edirects|[Tt]emplates)\b(?! of )",
    r"^(?:All )?Wikipedia (?!as |in (?:popular|culture)|derived |people\b|controversies\b)[a-z]",
    r"^(?:WikiProject|Wikipedians|CS1|Webarchive|Harv and Sfn|Short description|AC with)\b",
    r"^(?:Use \w+ (?:dates|English|spelling)|Commons (?:cat|link)|Requests for|Candidates for spe)",
    r"^(?:User [a-z]{2,3}(?:-\w+)*$|Copy .*to Wik|Coordinates (?:on|not on) |Article Feedback)",
    r"^(?:Good|Featured|Spoken|Very good|Vital|Main topic) (?:articles|lists|content)\b",
    r"^(?:Hidden|Tracking|Container|Stub|Noindexed|Underpopulated) (?:categories|pages)",
    r"^(?:Year|Date|Place) of (?:birth|death) (?:missing|unknown|uncertain)",
    r"\b(?:stubs?|stub categories|templates|user pages|userboxes|navigational boxes)$",
    r"(?<![Ww]eb )(?<!Internet )\bportals?$",
    r"\b(?:[Dd]isambiguation (?:pages|categories)|[Ss]et index|[Ss]et indices)\b",
    r"\b(?:Wikidata|[Ii]nfobox(?:es)?)\b",
    r"\b(?:articles|pages|templates) "
    r"(?:with|without|needing|lacking|using|containing|missing|to be|that)\b",
    r"-(?:Class|importance) .*(?:articles|pages)$|^Unassessed |peer reviewed articles$",
    rf"\b(?:from|since|as of) (?:{_MONTH}) \d{{4}}$",
    r"^Begriffsklärung$",
)
# These group other categories. They are removed, but say nothing against what they hold.
CONTAINER = _any_of(r"^(?:Wikipedia c|C)ategories (?:by|named|for)\b", r"^Eponymous categories$")

_NATIONALS = """Afghane Ägypter Albaner Algerier Argentinier Armenier Aserbaidschaner Äthiopier
    Australier Belarusse Belgier Bolivianer Brasilianer Brite Bulgare Chilene Chinese Däne
    DDR-Bürger Deutscher Ecuadorianer Engländer Este Finne Franzose Georgier Ghanaer Grieche Inder
    Indonesier Iraker Iraner Ire Isländer Israeli Italiener Jamaikaner Japaner Jugoslawe Kameruner
    Kanadier Kasache Kenianer Kolumbianer Kroate Kubaner Lette Libanese Liechtensteiner Litauer
    Luxemburger Malteser Marokkaner Mexikaner Neuseeländer Niederländer Nigerianer Nordire Norweger
    Österreicher Pakistaner Peruaner Pole Portugiese Preuße Rumäne Russe Schotte Schwede Schweizer
    Senegalese Serbe Slowake Slowene Spanier Südafrikaner Südkoreaner Syrer Taiwaner Thailänder
    Tscheche Tschechoslowake Tunesier Türke Ukrainer Ungar Uruguayer US-Amerikaner Venezolaner
    Vietnamese Waliser Weißrusse"""

# Facts of a life, honours, memberships and kinds of page.
_FACTS = {
    "en": _any_of(
        r"^(?:Living|Possibly living|Dead|Missing) people$",
        r"\b(?:births|deaths|(?:dis)?establishments|introductions|debuts|endings)\b",
        r"\b(?:[Aa]lumni|faculty|Academic staff|[Ee]migrants|[Ee]xpatriates|descent)\b",
        r"\b(?:[Ww]inners|winning|[Rr]ecipients|[Ll]aureates|inductees|honorees|nominees)\b",
        r"\b(?:[Mm]edall?ists|Fellows|[Mm]embers|[Mm]ember (?:states|economies|bodies))\b",
        r"\b(?:Award|Prize) for\b|\b[Nn]umber-one\b|\bOrder of (?:the|St|Merit)\b",
        r"^(?:Deaths|Burials|Converts|Suicides|Knights Bachelor|Naturalized citizens)\b|deaths in",
        r"^People (?:from|educated|murdered|with acquired|who)\b",
        r"^(?:Lists?|Glossaries|Outlines|Indexes|Timelines)\b|\blists$",
        rf"^(?:{_MONTH}|Days of the year|Years|Surnames)$|\bgiven names$",
    ),
    "de": _any_of(
        r"^(?:Mann|Frau|Intersexueller|Nichtbinäre Person|Geschlecht unbekannt|Staatenloser)$",
        rf"^(?:{'|'.join(_NATIONALS.split())})$",
        r"^(?:Geboren|Gestorben|Gegründet|Aufgelöst|Erbaut|Zerstört|Ersterwähnung|Eröffnet)\b",
        r"^(?:Person|Hochschullehrer|Rektor|Korporierter|Corpsstudent|Burschenschafter) (?:\(|im )",
        r"^(?:Absolvent|Ehrenbürger|Ehrendoktor|Ehrensenator|Teilnehmer|Sieger|Fellow|Liste)\b",
        r"(?:\bT|[Pp]reist|Ordenst)räger\b|\b(?:M|Ehrenm|Parteim)itglied(?:staat)?\b",
        r"^(?:Ritter|Commander|Officer|Member|Knight|Dame|Companion|Komtur) (?:de[rs]|Commander)\b",
        r"(?:Welt|Europa)meister\b|Olympia(?:sieger|teilnehmer)|\bMeister \(|\bals Namensgeber\b",
        r"^(?:Familienname|Pseudonym|Abkürzung|Tag)$|\bVorname$",
    ),
}
_BARE_DATE = re.compile(r"^\d+(?:s|er)?(?: BC| v\. Chr\.)?$")
# These are subjects only where an article has the same name: "War of 1812", "Academy Awards".
_DATE_OR_AWARD = _any_of(_YEAR, r"\b\d+s? BC\b", r"\b[Aa]wards?\b")
# The children of these are facts whatever their names.
FACT_PARENTS = frozenset({"Person nach Staatsangehörigkeit", "Person nach Geschlecht"})
_SORTING = {"en": re.compile(r" by (?:[a-z]+ ?){1,4}$"), "de": re.compile(r" nach \w+$|^!")}


# These hold things of every field, so nobody looks for a subject under them.
ABSTRACT = frozenset(
    """Abstraction|Academic disciplines|Change|Chronology|Concepts|Entities|Events|Everyday life
    |Humanities|Information|Knowledge|Life|Matter|Objects|Organizations|People|Reference|Structure
    |Systems|Time|Universe|World|Ereignis|Ereignisse|Methoden, Techniken und Verfahren|Objekt
    |Objekte|Organisationen|Personen|Prinzip|Werke|Wissen|Zeit""".replace("\n    ", "").split("|")
)


def is_sorting(title: str, lang: str) -> bool:
    """Whether the category only sorts others, as "Rivers by country" does."""
    return lang in _SORTING and bool(_SORTING[lang].search(title))


def names_subject(title: str, lang: str, has_article: bool) -> bool:
    """Whether a librarian would take the name as a subject heading."""
    if _BARE_DATE.match(title) or (lang in _FACTS and _FACTS[lang].search(title)):
        return False
    return has_article or not _DATE_OR_AWARD.search(title)

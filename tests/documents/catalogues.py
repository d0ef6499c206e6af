"""MARC records for the tests, written by pymarc."""

import pymarc

BOOK = (
    "001 b1",
    "008 990510s1998    gw            000 0 ger d",
    "020   $a3161484100 (pbk.) :",
    "100 1 $aKöhler, Ida M.,$d1950-$eauthor.",
    "245 14$aDie Dünen$h[print] :$bSand & Wind /$cIda Köhler.",
    "505 0 $aWandern / I. Köhler -- Wachsen.",
    "520   $aDünen wandern mit dem Wind.",
    "650  0$aSand dunes$zGermany.",
    "650  7$aDüne$0(DE-101)04013221X$0(DE-588)4013221-3$2gnd",
    "700 1 $aDonor, Rich,$eformer owner.$5DE-1",
    "856 42$3Contents$uhttps://example.org/toc",
    "952   $aMain$xpaid 40 euros",
)


def record(*fields, leader="00000nam a2200000 a 4500"):
    """Make one from lines such as "245 10$aTitle"."""
    made = pymarc.Record(leader=leader)
    for line in fields:
        if line < "010":
            made.add_field(pymarc.Field(line[:3], data=line[4:]))
        else:
            subfields = [pymarc.Subfield(it[0], it[1:]) for it in line.split("$")[1:]]
            made.add_field(pymarc.Field(line[:3], pymarc.Indicators(*line[4:6]), subfields))
    return made


def lines(made):
    """The reverse of `record`."""
    return [
        f"{field.tag} {field.data}"
        if field.is_control_field()
        else f"{field.tag} {''.join(field.indicators)}"
        + "".join(f"${code}{value}" for code, value in field.subfields)
        for field in made.fields
    ]


def numbered(count):
    return [record(f"001 n{number}", f"245 00$aSand {number}") for number in range(1, count + 1)]


def as_xml(made, namespace=False):
    return pymarc.record_to_xml(made, namespace=namespace).decode()

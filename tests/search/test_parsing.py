import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from indexer.language.tokens import WORD
from indexer.search.parsing import (
    MAX_CHARACTERS,
    MAX_DEPTH,
    AllOf,
    AnyOf,
    Not,
    Text,
    Years,
    parse_query,
    texts_in,
)

AWKWARD = st.lists(
    st.sampled_from(
        [
            *'"“”„«»-- \t\n\0\\*:(())+\ud800é气',
            *("word", " AND ", " OR ", "NOT ", "3.5", "U.S.", "title:", "year:", "id:", "1990"),
        ]
    )
).map("".join)


def written(condition):
    match condition:
        case Text(text, kind, field):
            marked = {"words": text, "phrase": f'"{text}"', "prefix": f"{text}*"}[kind]
            return f"{field}:{marked}" if field else marked
        case Years(low, high):
            return f"{low}..{high}"
        case Not(part):
            return f"!{written(part)}"
    return (
        "("
        + (" & " if isinstance(condition, AllOf) else " | ").join(map(written, condition.parts))
        + ")"
    )


@pytest.mark.parametrize(
    ("query", "free", "conditions"),
    [
        ("salt and pepper or not", "salt and pepper or not", ""),
        ("Mercury (planet)", "Mercury planet", ""),
        ('cheap "solar power" -wind', "cheap", '"solar power" !"wind"'),
        ("„saurer Regen“ -“acid rain”", "", '"saurer Regen" !"acid rain"'),
        ("e-mail -off-shore", "e-mail", '!"off-shore"'),
        ("phones - old -3G", "phones old", '!"3G"'),
        ('a 12" record', "a 12 record", ""),
        ('"" -"" Kli\xadma', "Klima", ""),
        ("sea level OR ice AND snow", "", "(sea level | (ice & snow))"),
        ("(a OR b) c NOT d", "c", "(a | b) !d"),
        ("a AND b", "", "(a & b)"),
        ("a OR b -c", "", '(a | b) !"c"'),
        ("a -(b OR c)", "a", "!(b | c)"),
        ("a AND NOT b", "", "(a & !b)"),
        ("OR a) (b NOT", "a b", ""),
        ("OR", "OR", ""),
        ("librar*, C*", "C*", "librar*"),
        (
            'title:(war OR "in peace") author: Mann',
            "",
            '(title:war | title:"in peace") author:Mann',
        ),
        ("Title: a study", "Title: a study", ""),
        ("-Subject:jazz*", "", "!subject:jazz*"),
        ("year:1999 year:2010-2000 year:..1800", "", "1999..1999 2000..2010 None..1800"),
        ("year:soon", "soon", ""),
        ("doi:10.1016/S0140(05)7-1", "", 'id:"10.1016/S0140(05)7-1"'),
    ],
)
def test_operators(query, free, conditions):
    parsed = parse_query(query)
    assert (parsed.free_text, " ".join(map(written, parsed.conditions))) == (free, conditions)


def test_plain_language_and_pasted_pages_have_no_operators():
    assert parse_query('"a b" -c', operators=False).conditions == ()
    assert parse_query('She said "no" -and did NOT leave the room at all. ' * 12).conditions == ()
    assert len(parse_query(" OR ".join(f"word{n}" for n in range(60))).conditions[0].parts) == 60


def depth(condition):
    parts = [condition.part] if isinstance(condition, Not) else getattr(condition, "parts", [])
    return 1 + max(map(depth, parts), default=0)


@settings(max_examples=500)
@given(st.text() | AWKWARD)
def test_any_string_parses_into_words_that_an_engine_can_take(query):
    parsed = parse_query(query)
    assert parsed.text.encode() is not None and "\0" not in parsed.text
    texts = [text.text for text, _ in texts_in(parsed.conditions)]
    assert all((WORD.search(text) and text in parsed.text) or " " in text for text in texts)
    kept = " ".join([parsed.free_text, *texts])
    assert kept.count("word") == parsed.text.count("word")


def test_brackets_nest_only_so_deep():
    assert depth(parse_query("a OR b -(" * 33).conditions[-1]) <= 3 * (MAX_DEPTH + 1)


FORMULAS = st.recursive(
    st.sampled_from("abcd"),
    lambda inner: (
        st.builds("({})".format, inner)
        | st.builds("NOT {}".format, inner)
        | st.builds("{} {} {}".format, inner, st.sampled_from(["AND", "OR"]), inner)
    ),
    max_leaves=6,
)


def holds(condition, words):
    match condition:
        case Text(text):
            return words.issuperset(text.replace(";", "").split())
        case Not(part):
            return not holds(part, words)
    return (any if isinstance(condition, AnyOf) else all)(holds(x, words) for x in condition.parts)


@settings(max_examples=300)
@given(FORMULAS.filter(lambda it: it.count("(") <= MAX_DEPTH), st.sets(st.sampled_from("abcd")))
def test_a_formula_means_what_it_does_in_python(formula, words):
    parsed = parse_query(formula)
    expected = eval(formula.lower(), {name: name in words for name in "abcd"})
    assert holds(AllOf((Text(parsed.free_text), *parsed.conditions)), words) == expected


def test_only_the_beginning_of_an_endless_query_is_read():
    assert len(parse_query('-"a ' * 1_000_000).text) <= MAX_CHARACTERS
    assert max(map(len, parse_query("a." * 9999).text.split())) == 300

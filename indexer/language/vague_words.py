"""Content words that seldom say what a text is about: scaffolding, measures, times and praise.

An encyclopaedia's statistics miss them: it does not talk about itself as papers and blurbs do.
"""

from functools import cache

from indexer.language.tokens import base_form

_WORDS = {
    "en": """
        additional available bad best better big bigger biggest common considerable considered
        corresponding current detailed different earlier early easy entire essential excellent
        existing few final first following former full further given good great greater higher
        highest huge important initial interesting key larger largest last late later latest
        latter little longer lower main major necessary new newer next novel numerous older only
        original overall particular past possible presented previous proposed real recent related
        relevant resulting second significant similar simple single smaller smallest so-called
        special specific successful suitable third top total typical useful usual whole
        abstract advantage amount approach article aspect author basis case chapter conclusion
        contribution couple detail difference discussion end example fact fig figure finding goal
        idea instance introduction issue kind lot matter need number order overview page paper
        part people percent piece place point possibility purpose question reason respect result
        role section series side sort spokesman spokeswoman study table term thing today
        type use variety view way work
        afternoon day decade evening hour minute moment month morning night time tomorrow week
        weekend year yesterday monday tuesday wednesday thursday friday saturday sunday january
        february march april june july august september october november december
        billion dozen half hundred million thousand eleven twelve twenty
    """,
    "de": """
        aktuell allgemein anschaulich ausführlich ausgewählt besonder best deutlich eigen einfach
        einzeln entsprechend erfolgreich erst ganz groß größt grundlegend gut heutig hoch hohe
        klein kleinst kompakt konkret kurz letzt möglich nächst neu neuest praktisch
        praxisorientiert relevant sogenannt speziell typisch umfassend unterschiedlich verschieden
        vielfältig vorliegend weit wesentlich wichtig wichtigst zahlreich zentral zweit dritt
        empirisch historisch kritisch methodisch systematisch technisch theoretisch wissenschaftlich
        abbildung abschnitt analyse anforderung anhang ansatz anwendung arbeit art aspekt auflage
        aufgabe ausgabe auswirkung autor autorin band basis bd bedeutung begriff beispiel beitrag
        bereich berücksichtigung betrachtung blick buch chance darstellung diskussion dissertation
        ebene einblick einfluss einführung einsatz einstieg ende entwicklung erfahrung ergebnis
        erkenntnis fakten faktor fall fallbeispiel fallstudie feld fokus folge form frage
        fragestellung gebiet gegenstand grund grundlage grundwissen grundzüge handbuch
        herausforderung herausgeber hilfe hinblick hintergrund hinweis hrsg implikation inhalt
        kapitel klappentext kontext konzept konzeption lage lehrbuch leitfaden leser leserin lösung
        methode mittelpunkt möglichkeit perspektive position praktiker praxis problem prof rahmen
        relevanz rolle sammelband schwerpunkt seite sicht sinn stand stelle studie studierende
        tabelle teil thema themen theorie tipps überblick umsetzung untersuchung verfasser
        verfasserin vergleich verlag vordergrund weg weise werk ziel zielgruppe zusammenhang
        abend jahr jahrzehnt minute monat stunde tag uhr woche montag dienstag mittwoch donnerstag
        freitag samstag sonntag januar jänner februar märz april mai juni juli august september
        oktober november dezember hundert milliarde million prozent tausend
    """,
}
# Endings of the names of disciplines and doctrines.
FIELD_ENDINGS = {
    "en": ("ics", "ology", "ism", "graphy", "metry", "nomy"),
    "de": ("ik", "ie", "ismus", "wissenschaft", "recht", "lehre", "kunde", "ment", "wesen", "tät"),
}


@cache
def vague_bases(lang: str) -> frozenset[str]:
    return frozenset(base_form(word, lang) for word in _WORDS.get(lang, "").split())

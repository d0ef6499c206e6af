"""Function words. English and German have full lists; the others have enough to be recognised."""

from functools import cache

FUNCTION_WORDS = {
    "en": {
        "DET": """a an the this these those each every either neither some any no all both such its
            their his her our your my whose another several many much few more most less least
            other various certain own same""",
        "ADP": """about above across after against along amid among amongst around as at before
            behind below beneath beside besides between beyond by despite down during except for
            from in inside into like near of off on onto out outside over per since than through
            throughout till to toward towards under unlike until up upon versus via vs with within
            without including according regarding concerning due""",
        "PRON": """i me we us you he him she it they them who whom which what that myself yourself
            himself herself itself ourselves themselves anyone anybody anything everyone everybody
            everything someone somebody something nobody nothing none others ones whoever whatever
            whichever ours yours hers theirs i'm i've i'd i'll we're we've we'd we'll you're you've
            you'd you'll he'd he'll she'd she'll they're they've they'd they'll""",
        "AUX": """am is are was were be been being have has had having do does did doing done can
            cannot could may might must shall should will would isn't aren't wasn't weren't hasn't
            haven't hadn't don't doesn't didn't can't couldn't shouldn't won't wouldn't
            said says""",
        "CONJ": """and or but nor because although though while whilst whereas if unless whether
            when whenever where wherever whereby wherein why how so yet""",
        "ADV": """not also however thus therefore hence then there here now just only very too
            quite rather almost already always never often sometimes usually still even ever again
            further furthermore moreover nevertheless otherwise instead indeed perhaps else etc
            eg ie et al ago away together once soon yes mr mrs ms""",
        "NUM": "one two three four five six seven eight nine ten",
    },
    "de": {
        "DET": """der die das des dem den ein eine einer eines einem einen kein keine keiner keines
            keinem keinen dieser diese dieses diesem diesen jener jene jenes jenem jenen jeder jede
            jedes jedem jeden alle aller alles allem allen mein meine meiner meines meinem meinen
            dein deine seine seiner seines seinem seinen ihre ihrer ihres ihrem ihren unser unsere
            unserer unseres unserem unseren solche solcher solches solchem solchen welche welcher
            welches welchem welchen manche manchen einige einiger einigen viele vieler vielen viel
            mehr mehrere mehreren beide beider beiden andere anderer anderes anderem anderen deren
            dessen weitere weiterer weiteren""",
        "ADP": """ab am an ans auf aus außer außerhalb bei beim bis durch für gegen gegenüber gemäß
            hinter im in innerhalb ins laut mit mittels nach neben ohne pro seit statt trotz über
            um unter vom von vor während wegen zu zum zur zwischen anhand aufgrund hinsichtlich""",
        "PRON": """ich du er sie es wir ihr mich mir dich dir ihn ihm ihnen uns euch sich man wer
            was wem wen etwas nichts jemand niemand dies denen selbst einander""",
        "AUX": """bin bist ist sind seid war waren wäre wären sei seien sein gewesen habe hast hat
            haben hatte hatten hätte hätten gehabt werde wirst wird werden wurde wurden würde
            würden worden geworden kann können konnte konnten könnte könnten muss muß müssen musste
            mussten müsste soll sollen sollte sollten will wollen wollte wollten darf dürfen
            dürfte mag möchte lässt lassen gibt sagte sagt""",
        "CONJ": """und oder aber sondern denn doch dass daß weil wenn als wie ob obwohl indem
            nachdem bevor sowie sowohl weder entweder bzw sodass falls wo warum wobei wodurch""",
        "ADV": """nicht auch noch nur schon sehr so da dann dort hier jetzt nun immer nie oft
            wieder bereits etwa jedoch also zwar eben ja nein ganz gar je dabei dadurch dafür
            dagegen daher damit danach daran darauf daraus darin darüber darum darunter davon dazu
            deshalb außerdem zudem somit sogar zunächst insbesondere besonders ebenfalls ebenso
            allerdings hin her hinaus hierbei hierzu jeweils kaum fast erst zb ca usw vgl""",
        "NUM": "eins zwei drei vier fünf sechs sieben acht neun zehn",
    },
}

_OTHER_LANGUAGES = {
    "cs": "a v se na je že s z do o k pro ve jako by ale jsou byl byla které který také nebo při",
    "da": "og i at det en den til er som på de med af for ikke der var har et fra blev kan også",
    "es": "de la que el en y los del se las por un para con una su al lo como más pero sus es fue",
    "fi": "ja on ei se että oli hän mutta kun myös ovat joka tai kuin sen sekä mukaan jälkeen ole",
    "fr": "de la le et les des en un du une que est pour qui dans par plus pas au sur ne se ce il "
    "sont avec aux ou cette nous été",
    "hu": "a az és hogy nem is egy volt meg de van csak vagy már mint még ez azt között szerint",
    "it": "di e il la che in per un del non una della le si con da dei è sono al nel anche gli più",
    "la": "et in est non ad cum ut quod qui sed quae ex per si ac atque esse sunt nec vel enim ab",
    "nl": "de van het een en in is dat op te zijn voor met die niet aan er om ook als bij door "
    "wordt naar worden",
    "pl": "i w na z się do nie że jest to o jak po od przez dla oraz jego ale są był który tym",
    "pt": "de a o que e do da em um para é com não uma os no se na por mais as dos como foi ao das",
    "ru": "и в не на с что по к из как а от для о это он за его но был также или при до у",
    "sv": "och i att det som en på är av för med till den har de inte om ett var från kan också",
    "tr": "ve bir bu da de için ile olarak çok daha en gibi olan sonra kadar ama ise her veya",
    "uk": "і в у на з що не до та за як від для це він його але був також або при є які",
}
LANGUAGES = (*FUNCTION_WORDS, *_OTHER_LANGUAGES)


@cache
def function_word_classes(lang: str) -> dict[str, str]:
    groups = FUNCTION_WORDS.get(lang) or {"X": _OTHER_LANGUAGES.get(lang, "")}
    return {word: word_class for word_class, words in groups.items() for word in words.split()}


@cache
def stop_words(lang: str) -> frozenset[str]:
    return frozenset(function_word_classes(lang))


@cache
def foreign_stop_words(lang: str) -> frozenset[str]:
    """Give the function words of other languages. Single letters are too often symbols."""
    others = {word for other in LANGUAGES for word in stop_words(other) if len(word) > 1}
    return frozenset(others - stop_words(lang) if lang in LANGUAGES else ())

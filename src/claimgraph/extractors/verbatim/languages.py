"""The little that is known about each language: how to spot it, and how it points backwards."""

import re
from collections import Counter
from dataclasses import dataclass

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.lexicon import word_set


@dataclass(frozen=True, slots=True)
class Language:
    code: str
    # Frequent words, by which the language is recognised. None of them is a name.
    common: frozenset[str] = frozenset()
    # Words that lean on an earlier sentence, or give an order, when they open a sentence.
    openers: frozenset[str] = frozenset()
    # Words that lean on their surroundings wherever they stand.
    pointers: frozenset[str] = frozenset()
    # Opening pronouns that the name of the note's topic can replace with no change of grammar.
    pronouns: frozenset[str] = frozenset()
    hedges: frozenset[str] = frozenset()
    # Verbs or particles that commonly follow the subject.
    links: frozenset[str] = frozenset()


def _language(code: str, **lists: str) -> Language:
    return Language(code, **{name: word_set(words) for name, words in lists.items()})


ENGLISH = Language("en", lexicon.FUNCTION_WORDS)
OTHER = Language("en")
GERMAN = _language(
    "de",
    common="""der die das den dem des ein eine einer einen einem eines und oder ist sind war wird
        werden wurde wurden hat haben nicht mit von vom zu zum zur im in am an auf für aus bei nach
        als auch sich es seit über durch jede jeder jedes alle viele kein keine man wenn dass
        zwei drei diese nur noch wie""",
    openers="""er sie ihr ihre sein seine seien sei dann daher also damit dabei dazu dafür danach
        deshalb deswegen somit außerdem zudem dennoch jedoch aber und oder denn da dort nun so das
        analog weiter ebenso insbesondere siehe zeige zeigen beachte betrachte wähle setze definiere
        bitte vielen danke sonst andernfalls angenommen annahme beweis offensichtlich es
        gehe nimm wegen weiterhin daraus darum trotzdem""",
    pointers="""dies diese dieser dieses diesem diesen hier folgende folgenden folgendes folgender
        obige obigen oben unten abbildung abb tabelle solche solchen solcher ihn ihm ihnen also
        beiden beispiel bemerkung lemma aufgabe kapitel gestern
        vorgestern heute übermorgen""",
    pronouns="er",
    hedges="vielleicht wahrscheinlich vermutlich möglicherweise angeblich könnte dürfte",
    links="ist war wurde liegt hat hatte gilt gehört",
)
_LATIN = (
    ENGLISH,
    GERMAN,
    _language(
        "fr",
        common="le la les un une des du de et est sont dans pour par sur au aux en qui été avec à",
        openers="il elle ils elles son sa ses leur mais donc ainsi puis c'est voir veuillez",
        pointers="ce cet cette ces cela ceci ici ci-dessus ci-dessous hier demain",
        hedges="peut-être probablement pourrait",
        links="est était a fut",
    ),
    _language(
        "es",
        common="el la los las un una de del y es son fue en por para con que se al está tiene",
        openers="él ella ellos ellas su sus pero entonces además también véase",
        pointers="este esta estos estas esto ese esa eso aquí ayer",
        hedges="quizá quizás probablemente podría",
        links="es fue era está tiene",
    ),
    _language(
        "it",
        common="il lo la gli le un una di del della e è sono fu in nel nella per con che si ha",
        openers="lui lei loro esso essa ma quindi inoltre vedi",
        pointers="questo questa questi queste ciò qui",
        hedges="forse probabilmente potrebbe",
        links="è fu era ha",
    ),
    _language(
        "pt",
        common="o a os as um uma de do da dos das e é são foi em no na por para com que tem",
        openers="ele ela eles elas seu sua mas então veja",
        pointers="este esta isto isso esse essa aqui",
        hedges="talvez provavelmente poderia",
        links="é foi era tem fica",
    ),
    _language(
        "nl",
        common="de het een en is zijn was werd van in op met voor door niet heeft ligt uit",
        openers="hij zij ze haar maar dus daarom dat zie",
        pointers="dit deze hier hierboven hieronder",
        hedges="misschien waarschijnlijk mogelijk",
        links="is was werd ligt heeft",
    ),
)
_RUSSIAN = _language(
    "ru",
    common="в во на и с по из к о за для не от до при после",
    openers="он она оно они его её ее их но а и поэтому однако также затем там тогда см смотрите",
    pointers="это этот эта эти этого этой этом этих здесь такой такие следующие вчера завтра",
    pronouns="он она",
    hedges="возможно вероятно наверное предположительно якобы",
    links="— – - был была было является находится родился родилась основан основана расположен",
)
CHINESE = _language(
    "zh",
    openers="它 他 她 这 這 那 该 該 此 其中 其他 因此 所以 但 然而 而且 另外 请 請 例如",
    pointers="如下 上述 下图 上图 如图 昨天 明天 去年",
    pronouns="它 他 她",
    hedges="可能 也许 或许 据说",
    links="是 位于 位於 成立于 出生于 始建于 建于",
)
JAPANESE = _language(
    "ja",
    openers="これ それ あれ この その あの ここ そこ 彼 しかし また そして だから 例えば",
    pointers="以下の 上記 下記 次の ください 昨日 明日",
    hedges="かもしれ だろう おそらく らしい",
    links="は",
)
_KOREAN = _language(
    "ko",
    openers="그 그는 그녀는 그것은 이 이것은 이는 그러나 하지만 그리고 또한",
    hedges="아마 아마도",
)
_SCRIPTS = (
    (re.compile("[\u3040-\u30ff\u3400-\u9fff]"), CHINESE),
    (re.compile("[\uac00-\ud7af]"), _KOREAN),
    (re.compile("[\u0400-\u04ff]"), _RUSSIAN),
    (re.compile("[\u0370-\u03ff\u0530-\u1dff]"), OTHER),
)
_KANA = re.compile("[\u3040-\u30ff]")
# Text in these scripts often quotes Latin names, so they need not have most of the letters.
_SCRIPT_SHARE = 0.3
_LETTERS = re.compile(r"[^\W\d_]+")
_SAMPLE_CHARS = 3_000


def language_of(text: str, usual: Language = ENGLISH) -> Language:
    """The language that `text` is in. Where it gives no sign, that of its surroundings."""
    words = _LETTERS.findall(text[:_SAMPLE_CHARS])
    letters = "".join(words)
    is_english = sum(word in lexicon.FUNCTION_WORDS for word in words) > 0.2 * len(words)
    for script, language in () if letters.isascii() or is_english else _SCRIPTS:
        if len(script.findall(letters)) > _SCRIPT_SHARE * len(letters):
            is_japanese = language is CHINESE and (usual is JAPANESE or _KANA.search(letters))
            return JAPANESE if is_japanese else language
    return _latin_language(words, usual)


def _latin_language(words: list[str], usual: Language) -> Language:
    # Capitalised words are left out, as names belong to no language.
    lower = [word for word in words if word.islower() and len(word) > 1]
    foreign = [word for word in lower if not lexicon.is_word(word)]
    if len(foreign) <= (0.3 if usual is ENGLISH else 0.1) * len(lower):
        return ENGLISH if len(lower) > 2 or usual not in _LATIN else usual
    counts = Counter(word.lower() for word in words if len(word) > 1 or not word.isascii())
    candidates = [
        language
        for language in _LATIN
        if language in (ENGLISH, usual) or not language.common.isdisjoint(foreign)
    ]
    votes = {language: sum(counts[word] for word in language.common) for language in candidates}
    best = max(candidates, key=lambda language: (votes[language], language is usual))
    is_unknown = best is ENGLISH and len(foreign) > max(1, 0.75 * len(lower))
    return OTHER if is_unknown else best

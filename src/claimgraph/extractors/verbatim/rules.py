"""Why a sentence does not stand alone. Each rule is a question that disqualifies it."""

import re
from collections.abc import Callable, Sequence

from claimgraph.extractors.verbatim import lexicon
from claimgraph.extractors.verbatim.grammar import is_order, takes_object
from claimgraph.extractors.verbatim.prose import Mark
from claimgraph.extractors.verbatim.sentences import Word, phrases
from claimgraph.extractors.verbatim.statement import Statement
from claimgraph.extractors.verbatim.survey import MATHEMATICS

_QUESTION = re.compile(r"""[?？؟]["'”’)\]]*$|^¿""")
_TRAILS_OFF = re.compile(r"(?:[:：,;，、(–—-]|\.\.\.|…|\be\.g\.|\bi\.e\.)$")
_TEMPLATE = re.compile(r"\{\{|\}\}|<%|%>|\{%|\$\{|\[\[|\]\]|\]\(|::|\s\|\s|[\ufffc\ufffd]|X\.Y\.Z")
_CODE_LINE = re.compile(r"[{}]|\w\(\)|==|=>|^(?:\$|//|#|<|>)\s|\\[a-z]{3}")
_VARIABLE = re.compile(r"[^\W\d]\d*|[A-Z][A-Zi-n]\w?|\d+[^\W\d]\w*")
_CAPTION = re.compile(
    r"(?:fig(?:ure|\.)|table|abbildung|tabelle|photo|image|source|caption|pictured)\W*[\d:]", re.I
)
_BOILERPLATE = phrases(
    """all rights reserved|^©|(?:©|copyright) \\d+|(?:uses?|accept) cookies|privacy policy
    |terms of (?:use|service)|subscribe to|our newsletter|click|last (?:updated|edited|modified)
    |(?:i'm|i am) (?:sorry|not sure|unable)|as an ai
    |as a language model|i apologi[sz]e|i hope
    |(?:i|we) (?:recommend|suggest)|et al \\. \\( \\d+ \\) \\.|^(?:posted|written) by
    |thanks?|grateful|let me know|feel free|please|lorem ipsum|page \\d+ of \\d+
    |i (?:do not|don't|cannot|can't|could not|couldn't) (?:have|know|find|provide|say|answer)"""
)
_FOLLOWS_ON = phrases(
    """therefore|thus|hence|so|then|otherwise|instead|alternatively|similarly|likewise|conversely
    |consequently|as a (?:result|consequence)
    |as such|for (?:example|instance)|e\\.g\\.|i\\.e\\.|in other words
    |in (?:contrast|comparison|turn|response|return|particular|short|summary|either case|both cases)
    |on the other hand|meanwhile|afterwards?|later|earlier|subsequently|eventually|next|again|or|yet
    |specifically|still ,|rather|because of|despite (?:this|that)|since then|at the time|even so
    |(?:soon|shortly) after|\\S+ (?:days?|weeks?|months?|years?) (?:later|earlier)|that|which
    |another|(?:the |some |many |a few |several |any |all )?others?|both (?:are|were|have|can|of)
    |(?:some |the )?(?:examples|options|reasons|steps) (?:include|are)|now ,|once done
    |if (?:not|so) ,|doing so|given that ,"""
)
_POINTS_AWAY = phrases(
    """this(?! (?:year|month|week|morning|afternoon|evening))|these(?! days)|here|such(?! as)
    |those(?! (?:who|whose|that|which|with|of|in|from))|aforementioned
    |(?:of|and) the other|the (?:following|former|latter|above|rest(?! of)|others
    |same(?! (?:\\S+ ){0,3}as))
    |the (?:previous|next|last|preceding) (?:section|example|step|page|chapter|paragraph)
    |as follows|as (?:shown|described|mentioned|noted|seen|explained|discussed)
    |like so(?! m)|(?:do|does|did|done) so
    |(?:above|below)(?! (?:the|an?|\\d\\S*|sea|zero|freezing|ground|average|its|their|our
    |-)(?!\\S))
    |(?:at|in|on|of|for|from|to|by|with|after|before|during|since|about|like|uses?|using) that
    |that (?:year|day|month|week|time|way|case)|at the time(?! of)|screenshots?
    |(?:figure|fig \\.|table|section|chapter|step|example|appendix) \\d\\S*
    |(?:[,(;:—-]|and) see|for (?:more|further) (?:details?|information)
    |(?:in|under) the \\S+ section(?! of)|the authors?(?! of| §)
    |the (?:reference|given|provided) (?:text|passage|context|information)
    |(?:be|is|are|not) affected(?! by)|, (?:then )?(?:yes|no) ,
    |(?<!out )(?<!live )(?<!work )(?<!employed )(?<!lived )(?<!worked )
     there (?:\\.|in|on|at|for|from|since|until|with)"""
)
_ONE_OF_SEVERAL = phrases(
    """the (?:first|second|third|last|next|only|final|new|old|main) (?:one|is|was|step|option|way)
    |the (?:\\S+ )?(?:answer|cause|reason|workaround|solution|problem|difference|idea) (?:is|was|,)
    |the resulting|there (?:\\S+ )?also|(?:some|most|many) (?:\\S+ )?ones"""
)
_ADVICE = phrases(
    """you (?:should|have to|(?:will |may |might )?(?:need|want|wish) to)
    |if you (?:prefer|want|wish|would like)|(?:maybe|perhaps) .* you
    |it (?:is|'s|can be) (?:important|best|advisable|useful) to"""
)
_LATER_STEP = phrases("(?<!, )(?<!and )(?<!since )then|, (?:on the other hand|in turn|by contrast)")
_SIGNPOST = phrases(
    """you can (?:also )?(?:find|follow|read|learn|see)|(?:more|full) (?:details|information)
    |examples?|(?:shown|described|listed|documented|explained|covered|discussed) (?:in|on|at)
    |sections?|pages?|(?:shows|explains) (?:how|(?:\\S+ )?ways)|has a list|instructions are"""
)
_COUNTS = lexicon.QUANTIFIERS | lexicon.NUMBERS | {"a", "none"}
_DASHES = lexicon.word_set("- – —")
_OPENS_NOTE = lexicon.NUMBERS | {"no", "not", "it"}
_FEWEST_WORDS = 3
_FEWEST_UNSPACED_CHARACTERS = 6


def is_question(statement: Statement) -> bool:
    keys = [word.key for word in statement.words[:2]]
    inverted = len(keys) == 2 and (
        (keys[0] in lexicon.RELATIVES | {"where", "when"} and not statement.sentence.has_stop)
        or (keys[0] == "how" and keys[1] in {"many", "much", "to"})
        or (keys[0] in lexicon.AUXILIARIES and keys[1] in lexicon.PRONOUNS)
    )
    return bool(_QUESTION.search(statement.sentence.text)) or (statement.is_english and inverted)


def is_unfinished(statement: Statement) -> bool:
    """It leads into a list or an example, or is the torn-off part of a longer sentence."""
    text, first = statement.sentence.text, statement.words[0]
    return (
        bool(_TRAILS_OFF.search(text))
        or text.count("(") != text.count(")")
        or text.count('"') % 2 == 1
        or text.count("“") + text.count("„") != text.count("”") + 2 * text.count("„")
        or (first.key == first.text and first.text.isalpha() and _cannot_open(statement))
        or first.key in {"(", ",", ".", ";", ":", ")"}
        or (not statement.sentence.has_stop and lexicon.needs_more(statement.words[-1].key))
    )


def _cannot_open(statement: Statement) -> bool:
    """Whether a first word in lower case shows that the sentence began earlier."""
    key = statement.words[0].key
    goes_on = key == "you" or key in lexicon.SUBORDINATORS or statement.words[1].key == ","
    return statement.survey.is_manual or (statement.is_english and goes_on)


def is_not_prose(statement: Statement) -> bool:
    """Templates, code, formulae, captions and runs of figures."""
    sentence = statement.sentence
    if any(span.mark is Mark.GAP for span in sentence.spans):
        return True
    bare = sentence.text
    for span in sentence.spans:
        if span.mark is Mark.CODE:
            bare = bare[: span.start].ljust(span.end, "x") + bare[span.end :]
    bare = re.sub(r"(?<=\w)::(?=\w)|https?://\S+", "x", bare)
    letters = sum(map(str.isalpha, bare))
    return (
        any(pattern.search(bare) for pattern in (_TEMPLATE, _CODE_LINE))
        or len(MATHEMATICS.findall(bare)) > statement.is_english
        or bool(_CAPTION.match(bare))
        or letters < 0.3 * len(bare)
    )


def uses_variables(statement: Statement) -> bool:
    """In a mathematical text, it speaks of an x or a U1 that is defined elsewhere."""
    if not statement.survey.is_mathematical:
        return False
    common = statement.sentence.language.common
    symbols = (word.text for word in statement.words if word.key not in common)
    return any(map(_VARIABLE.fullmatch, symbols))


def is_navigation(statement: Statement) -> bool:
    """It only sends the reader elsewhere, or says next to nothing outside its links."""
    sentence = statement.sentence
    links = [span for span in sentence.spans if span.mark in {Mark.LINK, Mark.WIKILINK}]
    linked = sum(span.end - span.start for span in links if span.mark is Mark.LINK)
    if linked > 0.85 * len(sentence.text) or all(word.span for word in statement.words):
        return True
    # An entry in a list of links: the link, and then who made it or what it holds.
    if links and links[0].start == 0 and (links[0].mark is Mark.LINK or statement.survey.is_manual):
        after = sentence.text[links[0].end :].split()[:1]
        if after and (after[0] in _DASHES or (after[0] in {":", "by"} and not sentence.has_stop)):
            return True
    shown = " ".join(sentence.text[span.start : span.end] for span in links).lower()
    return bool(links and (_SIGNPOST.search(sentence.wording) or _POINTS_AWAY.search(shown)))


def is_boilerplate(statement: Statement) -> bool:
    is_cheer = statement.survey.is_manual and statement.sentence.text.endswith("!")
    return is_cheer or bool(_BOILERPLATE.search(statement.sentence.wording))


def is_too_short(statement: Statement) -> bool:
    text = statement.sentence.text
    if statement.sentence.is_unspaced:
        return len(text) < _FEWEST_UNSPACED_CHARACTERS
    # The colon of "Population: 709,037" does the work of a verb.
    counted = (not word.is_punctuation or word.key == ":" for word in statement.words)
    # "240 employees" and "Not waterproof" lack only their subject.
    is_note = statement.is_english and (
        statement.has_figure or statement.words[0].key.split("-")[0] in _OPENS_NOTE
    )
    return sum(counted) + is_note < _FEWEST_WORDS


def is_caption(statement: Statement) -> bool:
    """What passed for its verb is more likely a noun: "Map of the city walls at night"."""
    clause, words = statement.clause, statement.words
    if (
        not clause
        or not lexicon.is_noun(words[clause.verb].key)
        or takes_object(words, clause.verb)
    ):
        return False
    subject = [word.key for word in words[clause.start : clause.verb]]
    if not subject or subject[0] in lexicon.DETERMINERS | lexicon.PRONOUNS:
        return False
    if any(
        key.endswith("ing") for key in subject[: 1 + lexicon.is_adverb(subject[0])]
    ) and not words[clause.verb].key.endswith(("s", "ed")):
        return not any(map(lexicon.is_plural, subject[:2]))
    if not statement.sentence.has_stop and not lexicon.PREPOSITIONS.isdisjoint(subject):
        return True
    is_bare = not statement.subject and clause.start == 0 and all(subject)
    return is_bare and lexicon.singular(words[clause.verb].key) in statement.survey.nouns


def gives_an_order(statement: Statement) -> bool:
    if not statement.is_english:
        return False
    words = statement.words
    # An index entry may give its order after a label: "Filters - choose what to show".
    starts = [0, *(at + 1 for at, word in enumerate(words[:8]) if word.key in _DASHES | {":"})]
    return any(is_order(words[at:]) for at in starts) or bool(
        _ADVICE.search(statement.sentence.wording)
    )


def follows_on(statement: Statement) -> bool:
    """It continues an argument or a story."""
    sentence, words = statement.sentence, statement.words
    if not statement.is_english:
        return _follows_on_abroad(statement)
    if _LATER_STEP.search(sentence.wording) and words[0].key not in lexicon.SUBORDINATORS:
        return True
    if statement.subject and statement.subject.first == 0:
        return False
    if _only_counts(statement):
        return True
    clause = " ".join(
        word.key for word in words[statement.clause.start if statement.clause else 0 :]
    )
    return bool(_FOLLOWS_ON.match(sentence.wording) or _ONE_OF_SEVERAL.match(clause))


def _only_counts(statement: Statement) -> bool:
    """Its subject says how many, but not of what: "Two are red", "Most work well"."""
    clause, keys = statement.clause, [word.key for word in statement.subject_words]
    if not clause or clause.head_end < clause.verb or keys[0] not in _COUNTS:
        return False
    # A singular noun cannot take a plural verb, so it was the verb itself.
    is_plural_verb = (
        "VB" in lexicon.verb_forms(statement.predicate[0].key) and not statement.is_past
    )
    if len(keys) == 2 and is_plural_verb and "VB" in lexicon.verb_forms(keys[1]):
        return not lexicon.is_plural(keys[1]) and keys[0] != "a"
    return _COUNTS.issuperset(keys)


def _follows_on_abroad(statement: Statement) -> bool:
    language, words = statement.sentence.language, statement.words
    openers = language.openers - language.pronouns
    if statement.sentence.is_unspaced:
        return statement.sentence.text.startswith(tuple(openers))
    if statement.sentence.wording.startswith(("es gibt ", "es gab ", "il y a ")):
        return False
    # German "das" is an article before a noun, and a pointer before a verb.
    is_article = words[0].key == "das" and any(word.is_capitalised for word in words[1:3])
    return words[0].key in openers and (not is_article or words[1].key in language.links)


def points_away(statement: Statement) -> bool:
    """It refers to something around it: "this", "above", "the following"."""
    sentence = statement.sentence
    if statement.is_english:
        named = {at for name in statement.names for at in range(name.first, name.last)}
        keys = (
            word.key if word.key and at not in named else "§"
            for at, word in enumerate(sentence.words)
        )
        return bool(_POINTS_AWAY.search(" ".join(keys))) or _says_that_one(sentence.words)
    if sentence.is_unspaced:
        return any(pointer in sentence.text for pointer in sentence.language.pointers)
    # In "Москва — это столица", the pointer only links subject and predicate.
    return not sentence.language.pointers.isdisjoint(sentence.wording.replace("— это", "—").split())


def _says_that_one(words: Sequence[Word]) -> bool:
    """As in "lifts that restriction.", where "that" opens no clause."""
    return any(
        that.key == "that"
        and lexicon.is_noun(noun.key)
        and not lexicon.verb_forms(noun.key)
        and after.key in {".", "by"}
        for that, noun, after in zip(words, words[1:], words[2:], strict=False)
    )


RULES: tuple[Callable[[Statement], bool], ...] = (
    is_too_short,
    is_question,
    is_unfinished,
    is_not_prose,
    uses_variables,
    is_navigation,
    is_boilerplate,
    is_caption,
    gives_an_order,
    follows_on,
    points_away,
)

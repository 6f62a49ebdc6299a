"""When a name is worth a search in a specialist catalogue.

Numista and GitHub allow few calls, and GitHub has a repository for nearly any word. So a name
has to show that it is a coin or a piece of software: being mentioned beside one is not enough.
"""

import re
from collections.abc import Container, Iterable

from claimgraph.domain.authorities import GENERAL, NameInUse
from claimgraph.domain.external_ids import external_key, namespace_of

NUMISMATICS = "numismatics"
SOFTWARE = "software"

_UNITS = (
    "anna|as|baht|bolivar|cent|centavo|centesim[oi]|centime|c[eé]ntimo|crown|dinar|dirham|dollar"
    "|drachma|drachmai|ducat|escudo|euro|florin|forint|franc|groschen|gulden|heller|kope[c]?k"
    "|korun[ay]?|kreuzer|kron[aeo]r?|lir[ae]|mark|[oöø]re|pais[ae]|pence|penny|peseta|peso"
    "|pfennige?|piastre|pound|rappen|reale?|reichsmark|reichspfennig|r[o]?uble|rupee|schilling"
    "|shilling|sol|th?aler|won|yen|yuan|z[lł]oty"
)
_FACE_VALUE = re.compile(rf"(?i)(?:\d[\d/.,]*|[½¼¾]|half|quarter)[ -]+(?:\w+ )?(?:{_UNITS})s?\b")
_COIN_NAME = re.compile(
    rf"(?i)\b(?:{_UNITS}|aureus|denarius|dime|eagle|farthing|guinea|nickel|quarter|sestertius"
    r"|solidus|sovereign|stater|tetradrachm|coin|banknote)s?(?: \(.*\)| \d{4})?$"
)
_COIN_TALK = re.compile(
    r"(?i)\b(?:coins?|coinage|banknotes?|mint(?:ed|age|marks?)?|obverse|numismat\w+|numista"
    r"|planchet|uncirculated|demoneti[sz]ed|struck|issued|reverse|diameter|denomination"
    r"|copper|nickel|brass|bronze|silver|gold|aluminium|zinc|steel)\b"
    r"|\b(?:KM|N) ?# ?\d|\d ?(?:g|grams|mm)\b"
)
_SOFTWARE_KINDS = (
    "library|framework|package|repository|repo|plugin|crate|gem|toolkit|compiler|linter|SDK|CLI"
)
_SOFTWARE_TALK = re.compile(
    r"(?i)\b(?:github|open[- ]source|source code|pull requests?|software|API|SDK|CLI|plugin|linter"
    r"|compiler|repo|python|javascript|typescript|rust|java|ruby|golang|npm|pip"
    r"|HTTP|JSON|SQL|repository|commits?|forks?|licen[cs]ed|maintainers?)\b|\d stars\b"
)
_HANDLE = re.compile(r"(?=.*[a-z])[A-Za-z][\w-]+/[\w.-]{2,}|@[\w-]+")
_CODE_NAME = re.compile(r"[a-z][a-z0-9]*(?:[-_.][a-z0-9]+)+")


def domains_of(use: NameInUse, source_types: Iterable[str]) -> frozenset[str]:
    """`GENERAL`, and each specialist domain that the name itself appears to belong to."""
    sources = " ".join(source_types).upper()
    found = {GENERAL}
    if _is_coin(use, "NUMISTA" in sources or "NOMISMA" in sources):
        found.add(NUMISMATICS)
    if _is_software(use, "GITHUB" in sources):
        found.add(SOFTWARE)
    return frozenset(found)


def own_key(name: str, namespaces: Container[str]) -> str | None:
    """The key, if the name is itself an id or a URL in one of these namespaces."""
    try:
        key = external_key(name)
    except ValueError:
        return None
    # N95 is a mask and N64 a console, unless someone says that they are giving an id.
    is_bare = re.fullmatch(r"(?i)N\d+", name.strip())
    return key if namespace_of(key) in namespaces and not is_bare else None


def _is_coin(use: NameInUse, from_catalogue: bool) -> bool:
    if use.subject_class == "nmo:NumismaticObject" or own_key(use.name, {"numista"}):
        return True
    # Mark and Penny are people, 50 Cent is a rapper, and 5 dollars is a price.
    named_so = _FACE_VALUE.search(use.name) or (" " in use.name and _COIN_NAME.search(use.name))
    return bool(named_so) and (from_catalogue or any(map(_COIN_TALK.search, use.claims)))


def _is_software(use: NameInUse, from_catalogue: bool) -> bool:
    if use.subject_class == "schema:SoftwareSourceCode":
        return True
    if own_key(use.name, {"github", "github-user"}):
        return True
    claims = [claim for claim in use.claims if from_catalogue or _SOFTWARE_TALK.search(claim)]
    if claims and (_HANDLE.fullmatch(use.name) or _CODE_NAME.fullmatch(use.name)):
        return True
    name = re.escape(use.name)
    called_so = re.compile(
        rf"(?i)(?<!\w){name}(?:,| is| was) (?:an?|the) (?:[\w+#.-]+ ){{0,4}}(?:{_SOFTWARE_KINDS})\b"
        rf"|(?<!\w){name} (?:{_SOFTWARE_KINDS})\b|\b(?:{_SOFTWARE_KINDS}) {name}(?!\w)"
    )
    return any(map(called_so.search, claims))

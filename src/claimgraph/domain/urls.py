"""Keeping a URL's login out of messages, caches and the graph."""

import re

# After a colon, look as far as the last "@": people leave "/" and "#" unescaped in passwords.
_LOGIN = re.compile(r"^(\w+://)?+(?:[^/?#:]*:.*|[^/?#]*)@", re.DOTALL)
_WELL_FORMED = re.compile(r"(\w+://)(?:[^/?#]*@)?((?:\[[^\]]*\]|[^/?#:@]*)(?::\d+)?(?:[/?#]|\Z))")


def without_login(url: str, wary: bool = False) -> str:
    """The URL with no user name or password. Text that is no URL is left as it is.

    `http://a:80/b@c` may have a port, or the password `80/b`. Only `wary`, which is for messages,
    takes it for a password, and also looks for a login where there is no scheme.
    """
    if wary or ("://" in url and not _WELL_FORMED.match(url)):
        return _LOGIN.sub(r"\1", url)
    found = _WELL_FORMED.match(url)
    return found[1] + url[found.start(2) :] if found else url

"""Find the authorities that are installed. The built-in ones register as any other would."""

from importlib.metadata import EntryPoint, entry_points

from claimgraph.domain.authorities import Authority
from claimgraph.domain.errors import InvalidConfig
from claimgraph.settings import Settings
from claimgraph.web import Web

GROUP = "claimgraph.resolvers"
_MEMBERS = [member for member in vars(Authority) if not member.startswith("_")]


def load_authorities(settings: Settings, web: Web) -> list[Authority]:
    """All of them, in order of name, or `InvalidConfig` naming the plugin that is at fault."""
    loaded: dict[str, Authority] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        authority = _load(entry, settings, web)
        for other in loaded.values():
            if authority.name == other.name:
                raise _broken(entry, f"another resolver is also called {other.name}")
            if shared := sorted(set(authority.namespaces) & set(other.namespaces)):
                raise _broken(entry, f"{other.name} also answers for {', '.join(shared)} ids")
        loaded[authority.name] = authority
    return [loaded[name] for name in sorted(loaded)]


def _load(entry: EntryPoint, settings: Settings, web: Web) -> Authority:
    try:
        authority: Authority = entry.load()(settings, web)
        lacking = [member for member in _MEMBERS if not hasattr(authority, member)]
    except Exception as error:
        raise _broken(entry, f"{type(error).__name__}: {error}") from error
    if lacking:
        raise _broken(entry, f"what it returns has no {', '.join(lacking)}")
    return authority


def _broken(entry: EntryPoint, cause: str) -> InvalidConfig:
    package = entry.dist.name if entry.dist else "its package"
    return InvalidConfig(
        f"The resolver {entry.name} ({entry.value}) cannot be used: {cause}.",
        f"Upgrade or uninstall {package}.",
    )
